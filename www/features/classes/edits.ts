/** Renaming and recolouring a class. */
import { classNamesOf } from "../../data/generate.ts";
import { LONGEST_CLASS_NAME, type SceneData } from "../../data/rows.ts";
import { EngineError } from "../../engine/error.ts";
import type { Label } from "../../engine/types.ts";
import { lookNamedBy, looksByClass, withClasses } from "../../scene/classes.ts";
import type { Scene } from "../../scene/scene.ts";

/** A class that had this look takes the other's in exchange. */
export function recoloured(data: SceneData, label: Label, look: number): SceneData {
  const looks = looksByClass(data);
  for (const [other, its] of looks) if (its === look) looks.set(other, looks.get(label) ?? its);
  return withClasses(data, data.classes, looks.set(label, look));
}

/** The label that typing `text` gives the class `from`. Throws if it cannot have that one. */
export function labelFor({ classes }: SceneData, from: Label, text: string): Label {
  const name = text.trim();
  if (name === `${from}`) return from;
  if (name === "") throw new EngineError("classes.noName");
  if (name.length > LONGEST_CLASS_NAME) throw new EngineError("classes.long", { limit: LONGEST_CLASS_NAME });
  if (classes.some((other) => `${other}` === name)) throw new EngineError("classes.taken", { name });
  return classes.some((other) => typeof other === "number") && name === `${Number.parseInt(name, 10)}` ? +name : name;
}

/** The generator learns the name too, so that its next draw is of the same classes. */
export function renamed({ data, source, threshold }: Scene, from: Label, to: Label): Partial<Scene> {
  const rename = (label: Label) => (label === from ? to : label);
  const looks = new Map([...looksByClass(data)].map(([label, look]) => [rename(label), look]));
  const next = withClasses({ ...data, y: data.y.map(rename) }, data.classes.map(rename), looks);
  const named = lookNamedBy(to);
  const isClaimed = data.classes.some((other) => lookNamedBy(other) === named && looks.get(rename(other)) === named);
  // The threshold is on the class that sorts second.
  const isReversed = next.classes.length === 2 && next.classes[0] !== rename(data.classes[0]);
  const exchange = (label: Label) => (label === to ? from : rename(label));
  return {
    data: named < 0 || isClaimed ? next : recoloured(next, to, named),
    source: source && { ...source, names: classNamesOf(source).map(exchange) },
    threshold: isReversed ? Number((1 - threshold).toFixed(15)) : threshold,
  };
}
