/** Notices a download that is keeping work waiting. It is left to go on, since it may only be slow. */
const LATE_AFTER_MS = 8000;

const late = new Set<unknown>();
const listeners = new Set<() => void>();

export const isDownloadLate = (): boolean => late.size > 0;

/** `listener` is called whenever `isDownloadLate` may have changed. */
export function onDownloadChange(listener: () => void, signal: AbortSignal): void {
  listeners.add(listener);
  signal.addEventListener("abort", () => listeners.delete(listener));
}

function tell(): void {
  for (const listener of listeners) listener();
}

/** Call the function that this returns once the wait is over. */
export function awaitDownload(): () => void {
  const timer = setTimeout(() => {
    late.add(timer);
    tell();
  }, LATE_AFTER_MS);
  return () => {
    clearTimeout(timer);
    if (late.delete(timer)) tell();
  };
}
