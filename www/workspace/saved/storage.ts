/** The site's local storage, which a browser may block or find full. */
export type Key = "scene" | "lang" | "theme" | "address" | "course";

export function recall(key: Key): string | null {
  try {
    return localStorage.getItem(`boundary-lab.${key}`);
  } catch {
    return null;
  }
}

export const forget = (key: Key): void => localStorage.removeItem(`boundary-lab.${key}`);

export function store(key: Key, value: string): void {
  try {
    localStorage.setItem(`boundary-lab.${key}`, value);
  } catch {
    // A preference that is not kept costs a click.
  }
}
