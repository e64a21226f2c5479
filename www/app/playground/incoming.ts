/** A file that is dropped, or cells that are pasted, open the import dialog with them, unless they are for the classroom. */
import type { Shell } from "../../features/feature.ts";

export function listenForTables(lab: Shell, signal: AbortSignal): void {
  const target = lab.ownsPage ? document.documentElement : lab.host;
  const options = { signal };
  const isWelcome = (event: Event) =>
    lab.shows("import") && (lab.ui.dialog ?? "import") === "import" && !event.defaultPrevented;
  const take = (event: Event, dialogInput: File | string | undefined) => {
    if (!dialogInput || !isWelcome(event)) return;
    event.preventDefault();
    lab.set({ dialog: "import", dialogInput });
  };
  const onDragOver = (event: DragEvent) => {
    if (isWelcome(event) && event.dataTransfer?.types.includes("Files")) event.preventDefault();
  };
  const onDrop = (event: DragEvent) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (!isWelcome(event) || !lab.ownsPage || !files.some(({ name }) => /\.json$/i.test(name)))
      return take(event, files[0]);
    event.preventDefault();
    import("../../features/lessons/dropped.ts").then(
      ({ takeFiles }) => lab.attempt(() => takeFiles(lab, files)),
      () => lab.refuse({ code: "page.noPart", params: {} }),
    );
  };
  const onPaste = (event: ClipboardEvent) => {
    const field = (event.composedPath()[0] as Element).closest("textarea, input:not([type=range], [type=checkbox])");
    // A field keeps what is pasted into it, but the dialog's own empty box need not hold megabytes.
    if (field && !(lab.ui.dialog && field.matches("textarea:placeholder-shown"))) return;
    // Spreadsheets copy a picture of the cells too, so the text comes first.
    const text = event.clipboardData?.getData("text/plain") ?? "";
    take(event, /[\r\n]/.test(text.trim()) ? text : field ? undefined : event.clipboardData?.files[0]);
  };
  target.addEventListener("dragover", onDragOver, options);
  target.addEventListener("drop", onDrop, options);
  target.addEventListener("paste", onPaste, options);
}
