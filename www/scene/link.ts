/** A scene as a URL's fragment, `vVERSION.LENGTH.PAYLOAD`. The length tells a cut-off link from a garbled one. */
import { EngineError } from "../engine/error.ts";
import { type PackedScene, packScene, unpackScene } from "./pack.ts";
import { SCENE_VERSION, type Scene } from "./scene.ts";

/** In characters: of the payload, and of the JSON that it inflates to. */
export const LINK_LIMITS = { length: 60_000, inflated: 2_000_000 } as const;

/** A small piece of input cannot inflate to much, so feeding small pieces bounds the work before a refusal. */
const PIECE_BYTES = 1024;

const loadSamples = () => import("./sample-rows.ts").catch(() => Promise.reject(new EngineError("page.noPart")));

const toBase64Url = (bytes: Uint8Array) =>
  btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

const fromBase64Url = (text: string) =>
  Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));

async function inflate(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  let [read, written] = [0, 0];
  const pieces = new ReadableStream<BufferSource>({
    pull(stream) {
      stream.enqueue(bytes.subarray(read, read + PIECE_BYTES));
      read += PIECE_BYTES;
      if (read >= bytes.length) stream.close();
    },
  });
  const inflated = pieces.pipeThrough(new DecompressionStream("deflate")).pipeThrough(new TextDecoderStream());
  const reader = inflated.getReader();
  const parts: string[] = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    written += part.value.length;
    if (written > LINK_LIMITS.inflated) {
      void reader.cancel().catch(() => {});
      throw new EngineError("link.overLimit");
    }
    parts.push(part.value);
  }
  return parts.join("");
}

/** Without the "#". Throws `link.tooLarge` if the scene needs a file. */
export async function sceneToFragment(scene: Scene): Promise<string> {
  const mayBeBuiltIn = !scene.source && scene.data.target !== "";
  const table = mayBeBuiltIn ? await (await loadSamples()).tableOf(scene.data) : undefined;
  const json = JSON.stringify(packScene(scene, table));
  if (json.length > LINK_LIMITS.inflated) throw new EngineError("link.tooLarge");
  const deflated = new Blob([json]).stream().pipeThrough(new CompressionStream("deflate"));
  const payload = toBase64Url(new Uint8Array(await new Response(deflated).arrayBuffer()));
  if (payload.length > LINK_LIMITS.length) throw new EngineError("link.tooLarge");
  return `v${SCENE_VERSION}.${payload.length}.${payload}`;
}

/** Takes a fragment or a whole link. What follows the payload, such as a sentence's full stop, is ignored. */
export async function sceneFromFragment(link: string): Promise<Scene> {
  const fragment = link.slice(link.indexOf("#") + 1).trim();
  const version = Number(/^v(\d{1,6})\./.exec(fragment)?.[1]);
  if (version > SCENE_VERSION) throw new EngineError("link.newer", { version, known: SCENE_VERSION });
  if (/^v(\d+(\.\d*)?)?$/.test(fragment)) throw new EngineError("link.cutOff");
  const [head, digits] = /^v1\.(\d+)\./.exec(fragment) ?? [];
  if (!head) throw new EngineError("link.garbled");
  const length = Number(digits);
  if (length > LINK_LIMITS.length) throw new EngineError("link.overLimit");
  const payload = fragment.slice(head.length, head.length + length);
  if (payload.length < length) throw new EngineError("link.cutOff");
  try {
    const packed: PackedScene = JSON.parse(await inflate(fromBase64Url(payload)));
    const sample = packed.data?.sample;
    return unpackScene(packed, sample && (await (await loadSamples()).sampleRows(sample)));
  } catch (error) {
    throw error instanceof EngineError ? error : new EngineError("link.garbled");
  }
}
