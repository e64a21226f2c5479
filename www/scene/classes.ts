/** The colours of a scene's classes, which stay with them as other classes come and go. */
import type { SceneData } from "../data/rows.ts";
import { compareLabels, LIMITS } from "../engine/encode.ts";
import type { Label } from "../engine/types.ts";

/** The theme's colours in order, each with the English and Chinese words for colours that are nearest to it. */
const NEAREST = {
  blue: ["blue|navy|cyan|azure", "蓝藍"],
  orange: ["orange|amber|brown", "橙橘棕褐"],
  green: ["green|teal|lime", "绿綠青"],
  pink: ["pink|rosé|magenta", "粉"],
  yellow: ["yellow|gold", "黄黃金"],
  purple: ["purple|violet|indigo", "紫"],
  red: ["red|crimson|scarlet", "红紅赤"],
  grey: ["gr[ae]y|black|white|silver", "灰黑白银銀"],
};
export const COLOURS = Object.keys(NEAREST);

/** Such as "Red", "red wine", "红" and "红队", but not "tired" or "红薯". */
const NAMINGS = Object.values(NEAREST).map(
  ([words, characters]) =>
    new RegExp(`(^|[^a-z])(${words})s?($|[^a-z])|^[深浅]?[${characters}]红?色?[队方组类点球]?$`, "i"),
);

/** A look is a colour with its shape: a place in `COLOURS`, or a later number for a hue beyond the theme's. */
export const lookNamedBy = (label: Label): number => NAMINGS.findIndex((naming) => naming.test(`${label}`));

export const isColour = (colour: unknown): boolean =>
  COLOURS.includes(colour as string) ||
  (Number.isInteger(colour) && Number(colour) >= COLOURS.length && Number(colour) < LIMITS.classes);

type Classes = Pick<SceneData, "classes" | "colours">;

/** Each class's look: the one chosen for it, or else the one that it is named for, or else the first that is free. */
export function looksOf({ classes, colours = {} }: Classes): number[] {
  const looks = classes.map((label) => {
    const colour = Object.hasOwn(colours, label) ? colours[label] : -1;
    return typeof colour === "number" ? colour : COLOURS.indexOf(colour);
  });
  for (const [i, label] of classes.entries())
    if (looks[i] < 0 && !looks.includes(lookNamedBy(label))) looks[i] = lookNamedBy(label);
  for (let free = 0; looks.includes(-1); free++) if (!looks.includes(free)) looks[looks.indexOf(-1)] = free;
  return looks;
}

export const looksByClass = (data: Classes): Map<Label, number> =>
  new Map(looksOf(data).map((look, i) => [data.classes[i], look]));

/** Other classes, which keep any look that they have in `looks`. Colours that follow by themselves are not written down. */
export function withClasses(data: SceneData, labels: readonly Label[], looks = looksByClass(data)): SceneData {
  const { colours: _, ...rest } = data;
  const classes = [...new Set(labels)].sort(compareLabels);
  const kept = [...looks].filter(([label]) => classes.includes(label));
  const colours = Object.fromEntries(kept.map(([label, look]) => [label, COLOURS[look] ?? look]));
  const isUsual = `${looksOf({ classes, colours })}` === `${looksOf({ classes })}`;
  return { ...rest, classes, ...(!isUsual && { colours }) };
}
