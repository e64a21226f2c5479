/** What an author may have got wrong in a figure's attributes. */
import type { Message } from "../../engine/types.ts";
import { HEIGHTS } from "../../worker/lift/heights.ts";
import type { Shell } from "../feature.ts";
import { isAnySetting } from "../model/specs.ts";
import { KINDS, kindOf, PARTS } from "./kinds.ts";
import { figureOf } from "./name.ts";

/** A setting is a mistake only if no model has it, since the reader or the prose may choose another model. */
export function mistakeIn({ host, features, workspace: { catalogue } }: Shell): Message | undefined {
  const { name, settings: given } = figureOf(host);
  // After `lift` comes a height, where after `tune` come settings.
  const settings = name === "lift" && HEIGHTS.some((height) => height === given[0]) ? given.slice(1) : given;
  if (!kindOf(name) || settings.length > (name === "tune" ? 2 : 0))
    return { code: "figure.unknown", params: { name: host.getAttribute("figure"), known: Object.keys(KINDS) } };

  const controls = (host.getAttribute("controls") ?? "").split(/[\s,]+/).filter(Boolean);
  const known = [...PARTS, ...features.namesOf("panel"), ...features.namesOf("button")];
  const control = controls.find((word) => !word.startsWith("param:") && !known.includes(word));
  if (control) return { code: "figure.control", params: { name: control, known: [...known, "param:NAME"] } };

  const named = [...controls.flatMap((word) => word.match(/^param:(.*)/)?.[1] ?? []), ...settings];
  const setting = catalogue && named.find((key) => !isAnySetting(catalogue, key.replace(/.*\./, "")));
  return setting === undefined ? undefined : { code: "figure.setting", params: { name: setting } };
}
