/** The scene's link as a QR code, for a class to open on their phones. */
import { css, html, nothing } from "lit";
import { encode } from "uqr";
import type { Feature, Shell } from "../feature.ts";

export const words = ["teaching"];

export const styles = css`
  dialog.qr { width: min(100dvh - 8.5em, 100vw - 16px); }
  dialog.qr .dialog-body { justify-items: center; gap: 0.4em; padding-block: 0.5em; font-size: 0.85em; text-align: center; }
  .qr-code { width: 100%; background: #fff; stroke: #000; }
`;

/** The bytes that the largest QR code holds, at the lowest level of error correction. */
const CAPACITY = 2953;
/** The blank border that the standard asks for, in modules. */
const QUIET_ZONE = 4;

function drawing(link: string): { size: number; path: string } {
  const { size, data } = encode(link, { ecc: "L", boostEcc: true, border: QUIET_ZONE });
  return {
    size,
    path: data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y + 0.5}h1` : ""))).join(""),
  };
}

const isLocal = ({ protocol, hostname }: URL) =>
  protocol === "file:" || /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);

export function create(shell: Shell): Feature {
  const { t, say } = shell;
  let body: () => unknown = () => nothing;
  const refusal = (text: string) => html`<div class="note refusal" role="alert"><p>${text}</p></div>`;

  function show(link: string): void {
    if (link.length > CAPACITY) {
      body = () => refusal(t("qr.tooLong", { length: link.length, limit: CAPACITY }));
      return;
    }
    const { size, path } = drawing(link);
    body =
      () => html`<svg class="qr-code" viewBox="0 0 ${size} ${size}" shape-rendering="crispEdges" role="img" aria-label=${t("qr.label")}><path d=${path} /></svg>
      <p>${t(isLocal(new URL(link)) ? "qr.local" : "qr.scan")}</p>`;
  }

  shell.host
    .link()
    .then(show, (error) => {
      body = () => refusal(say(error));
    })
    .then(shell.update);
  return { dialog: () => body() };
}
