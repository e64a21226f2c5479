/** Where the built files are: beside the entry script, on whatever origin and path that has. */
let folder: URL | undefined;
let carried: Record<string, string> | undefined;

export function locateAssets(entryScript: string): void {
  folder = new URL(".", entryScript);
}

/** The offline file carries them within itself, as data URLs. */
export function carryAssets(urls: Record<string, string>): void {
  carried = urls;
}

export const assetUrl = (name: string): URL => new URL(carried?.[name] ?? name, folder);

/** The page that opens links. */
export const siteUrl = (): URL => new URL(carried ? location.href : ".", folder);
