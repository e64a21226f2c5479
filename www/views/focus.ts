/** For a template's `ref`, which is called before its element is in the page. */

const focusing = (options: FocusOptions) => (element?: Element) =>
  queueMicrotask(() => (element as HTMLElement | undefined)?.focus(options));

export const takeFocus = focusing({});
export const takeFocusInPlace = focusing({ preventScroll: true });
