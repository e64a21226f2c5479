/** Where the built files are: beside the entry script, on whatever origin and path that has. */
declare global {
  interface ImportMeta {
    /** Written by the build into an entry script, so that a bundler that moves the script takes the files along. */
    readonly files?: Record<string, URL | string>;
  }
}

let entry: string | undefined;
let files: ImportMeta["files"];

export function locateAssets(entryScript: string, urls: ImportMeta["files"]): void {
  entry = entryScript;
  files = urls;
}

export const assetUrl = (name: string): URL => new URL(files?.[name] ?? name, entry);

/** The page that opens links: the script's folder, or the offline file, whose script has the page's own URL. */
export const siteUrl = (): URL => new URL(assetUrl("").pathname === location.pathname ? "" : ".", entry);

/** The offline file holds its own script and workers, and has none beside it. */
export const isOfflineFile = (): boolean => assetUrl("worker.js").protocol === "data:";
