/** How every number is written. Both languages write numbers alike. */

/** Every digit, with a true minus. From `large` up, and when tiny, it has an exponent. */
export function formatFull(value: number, large = 1e16): string {
  const size = Math.abs(value);
  const text = size >= large || (size > 0 && size < 1e-4) ? value.toExponential() : String(value);
  return text.replace("+", "").replace("Infinity", "∞").replaceAll("-", "−");
}

/** A number that someone chose or measured: every digit, less the noise of binary arithmetic. */
export const formatExact = (value: number): string =>
  formatFull(Number(value.toPrecision(Math.abs(value) < 1e9 ? 12 : 15)));

/** A computed number: three significant digits, or every digit before the point. */
export function formatNumber(value: number, digits = 3): string {
  const short = Number(value.toPrecision(digits));
  const isWhole = Math.abs(short) >= 10 ** digits && Math.abs(short) < 1e12;
  return isWhole ? Math.round(value).toLocaleString("en").replace("-", "−") : formatFull(short, 1e12);
}

/** Four decimals, as a textbook's table has them, unless that would hide the number. */
export const formatDecimals = (value: number): string =>
  value >= 0.001 && value < 1000 ? value.toFixed(4) : formatNumber(value);

/** A cell in a sentence, which may be measured or filled in: five digits, and not grouped, since it may be a year. */
export const formatCell = (value: number): string =>
  formatExact(Math.abs(value) < 1e4 ? Number(value.toPrecision(5)) : Math.round(value));

/** One decimal, and never rounded to all or nothing. */
export function formatPercent(share: number): string {
  if (share > 0 && share < 0.0005) return "<0.1%";
  if (share < 1 && share >= 0.9995) return ">99.9%";
  return `${formatFull(Number((share * 100).toFixed(1)))}%`;
}

/** A figure whose best is 1, such as R² or an area under a curve: three decimals, and never rounded to perfect. */
export function formatScore(value: number): string {
  if (value < 1 && value >= 0.9995) return ">0.999";
  return value > -1 ? (Math.round(value * 1000) / 1000).toFixed(3).replace("-", "−") : formatNumber(value);
}
