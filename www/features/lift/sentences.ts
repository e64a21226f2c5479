/** What the lift is of, in words and in TeX. */
import { formatFull, formatNumber } from "../../engine/numbers.ts";
import type { Message } from "../../engine/types.ts";
import type { Lift } from "../../worker/jobs/lift.ts";
import type { Unit } from "../../worker/lift/heights.ts";
import type { Shown } from "./picture.ts";

const namesOf = ({ projection }: Shown) => [0, 1].map((axis) => projection.column(axis).name);

/** The columns' own names where those are letters, and never the height's. */
export function symbolsOf(shown: Shown): string[] {
  const names = namesOf(shown);
  return names.every((name) => /^[a-eg-pr-y]$/.test(name)) ? names : ["u", "v"];
}

/** A name is followed by its symbol if a formula uses that. */
export function axisNames(shown: Shown): string[] {
  const symbols = symbolsOf(shown);
  return namesOf(shown).map((name, i) => (shown.lift.form && name !== symbols[i] ? `${name} (${symbols[i]})` : name));
}

const texOf = (number: string) =>
  number
    .replaceAll("−", "-")
    .replaceAll(",", "{,}")
    .replace(/e(-?\d+)/, String.raw` \times 10^{$1}`);

function termOf(symbol: string, { centre, unit }: Unit): string {
  const moved = centre ? `(${symbol} ${centre < 0 ? "+" : "-"} ${texOf(formatFull(Math.abs(centre)))})` : symbol;
  return unit === 1 ? moved : `(${moved}/{${texOf(formatFull(unit))}})`;
}

/** Terms with no weight are left out. */
function sumOf(terms: readonly [weight: number, term: string][]): string {
  const signed = terms.map(([weight, term]) => {
    const size = Math.abs(weight) === 1 && term ? "" : texOf(formatNumber(Math.abs(weight)));
    return weight ? `${weight < 0 ? "-" : "+"} ${size}${size && term ? "\\," : ""}${term}` : "";
  });
  return signed.join(" ").trim().replace(/^\+ /, "") || "0";
}

function termsOf(shown: Shown): string[] {
  return symbolsOf(shown).map((symbol, axis) => termOf(symbol, shown.lift.units[axis]));
}

/** Undefined if the height is the model's answer. */
export function heightTex(shown: Shown): string | undefined {
  const [{ form }, [x, y]] = [shown.lift, termsOf(shown)];
  return (
    form &&
    `z = ${sumOf([
      [form[0], `${x}^2`],
      [form[1], `${x} ${y}`],
      [form[2], `${y}^2`],
    ])}`
  );
}

export function planeTex(shown: Shown): string | undefined {
  const [{ parting }, [x, y]] = [shown.lift, termsOf(shown)];
  if (!parting) return undefined;
  return `z = ${sumOf([
    [-parting.constant / parting.z, ""],
    [-parting.x / parting.z, x],
    [-parting.y / parting.z, y],
  ])}`;
}

/** The height in words. */
export function heightName({ lift, asked }: Shown, target: string): Message {
  const code = lift.height === "model" ? lift.answer : lift.height;
  const params = { label: asked.data.classes[asked.chosen] ?? null, target };
  return { code: `lift.height.${code}`, params };
}

const kindOf = ({ height, answer, fitted }: Lift) => (fitted ? "fitted" : height === "model" ? answer : height);

/** What the plane is, and so whose boundary its cut is. */
export function claimOf({ lift, asked }: Shown): Message {
  const { fitted, parting } = lift;
  const params = {
    model: asked.spec.algorithm,
    fitter: fitted?.algorithm ?? null,
    label: asked.data.classes[asked.chosen] ?? null,
    level: parting ? -parting.constant + 0 : 0,
  };
  return { code: `lift.claim.${kindOf(lift)}`, params };
}

/** How well the plane parts the points. */
export function verdictOf({ lift: { fitted, points, plane }, asked: { data, chosen } }: Shown): Message | undefined {
  if (fitted) return { code: "lift.verdict.fitted", params: { plane: 1 - fitted.error, line: 1 - fitted.lineError } };
  const right = points.rows.filter((row, i) => (data.targets[row] === chosen) === points.areInside[i]).length;
  return plane && { code: "lift.verdict", params: { right, count: points.rows.length } };
}
