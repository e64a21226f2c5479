/** A scene as a URL's fragment, `vVERSION.LENGTH.PAYLOAD`. The length tells a cut-off link from a garbled one. */
import { EngineError } from "../engine/error.ts";
import { type PackedScene, packScene, unpackScene } from "./pack.ts";
import type { SampleReference } from "./sample-rows.ts";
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

export const rowsOfSample = async (sample: SampleReference) => (await loadSamples()).sampleRows(sample);

/** The scene packed, with a built-in table by name. */
export async function packForLink(scene: Scene): Promise<PackedScene> {
  const mayBeBuiltIn = !scene.source && scene.data.target !== "";
  const table = mayBeBuiltIn ? await (await loadSamples()).tableOf(scene.data) : undefined;
  return packScene(scene, table);
}

/** Without the "#". Throws `link.tooLarge` if the value needs a file. */
export async function toFragment(value: object): Promise<string> {
  const json = JSON.stringify(value);
  if (json.length > LINK_LIMITS.inflated) throw new EngineError("link.tooLarge");
  const deflated = new Blob([json]).stream().pipeThrough(new CompressionStream("deflate"));
  const payload = toBase64Url(new Uint8Array(await new Response(deflated).arrayBuffer()));
  if (payload.length > LINK_LIMITS.length) throw new EngineError("link.tooLarge");
  return `v${SCENE_VERSION}.${payload.length}.${payload}`;
}

export const sceneToFragment = async (scene: Scene): Promise<string> => toFragment(await packForLink(scene));

/** Takes a fragment or a whole link. */
export const sceneFromFragment = (link: string): Promise<Scene> =>
  fromFragment(link.slice(link.indexOf("#") + 1).trim(), async (packed: PackedScene) =>
    unpackScene(packed, packed.data?.sample && (await rowsOfSample(packed.data.sample))),
  );

/** What follows the payload, such as a sentence's full stop, is ignored. */
export async function fromFragment<Packed, T>(fragment: string, unpack: (packed: Packed) => Promise<T>): Promise<T> {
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
    return await unpack(JSON.parse(await inflate(fromBase64Url(payload))));
  } catch (error) {
    throw error instanceof EngineError ? error : new EngineError("link.garbled");
  }
}
