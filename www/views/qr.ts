/** A link as a QR code. */
import { css, html, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { encode } from "uqr";

/** The bytes that the largest QR code holds, at the lowest level of error correction. */
export const QR_CAPACITY = 2953;
/** The blank border that the standard asks for, in modules. */
const QUIET_ZONE = 4;

function drawing(link: string, label: string): TemplateResult {
  const { size, data } = encode(link, { ecc: "L", boostEcc: true, border: QUIET_ZONE });
  const path = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y + 0.5}h1` : ""))).join("");
  return html`<svg class="qr-code" viewBox="0 0 ${size} ${size}" shape-rendering="crispEdges" role="img" aria-label=${label}><path d=${path} /></svg>`;
}

export const qrCode = (link: string, label: string): unknown => guard([link, label], () => drawing(link, label));

export const qrStyles = css`
  .qr-code { width: 100%; background: #fff; stroke: #000; }
`;
