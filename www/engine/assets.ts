/** Where the built files are: beside the entry script, on whatever origin and path that has. */
let folder: URL | undefined;

export function locateAssets(entryScript: string): void {
  folder = new URL(".", entryScript);
}

export const assetUrl = (name: string): URL => new URL(name, folder);
