/** The site's local storage, which a browser may block or find full. */
export type Key = "scene" | "lang" | "theme";

export function recall(key: Key): string | null {
  try {
    return localStorage.getItem(`boundary-lab.${key}`);
  } catch {
    return null;
  }
}

/** Whether it was stored. */
export function store(key: Key, value: string): boolean {
  try {
    localStorage.setItem(`boundary-lab.${key}`, value);
    return true;
  } catch {
    return false;
  }
}
