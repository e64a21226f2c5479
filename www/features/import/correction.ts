const linesOf = (text: string) => text.trimEnd().split(/\r\n?|\n/);

export const lineCount = (text: string): number => linesOf(text).length;

/** Whether `after` is the same table as `before`: one line of several has changed, or most of its rows are still there. */
export function isCorrection(before: string, after: string): boolean {
  const [old, kept] = [linesOf(before), new Set(linesOf(after))];
  const lost = old.filter((line) => !kept.has(line)).length;
  return lost * 2 < old.length - 1 || (lost === 1 && old.length > 2);
}
