/** Long enough for a browser that asks where to save. */
const KEPT_MS = 60_000;

/** Offers a file to be saved. */
export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
