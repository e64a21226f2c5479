/** A built-in table goes into a link by name, since whoever opens the link has its rows already. */
import type { SceneData } from "../data/rows.ts";
import { cellsOf, SAMPLES, type SampleName, sampleText, sampleWith } from "../data/samples/index.ts";
import { checkLimit } from "../engine/encode.ts";
import { EngineError } from "../engine/error.ts";
import type { Row } from "../engine/types.ts";
import type { Language } from "../engine/wording.ts";

export interface SampleReference {
  name: SampleName;
  language: Language;
  /** For each feature: its column in the file, counted from 1, and negative if its cells are read as text. */
  columns: readonly number[];
}

/** The features of every row of the table. */
export async function sampleRows({ name, language, columns }: SampleReference): Promise<Row[]> {
  if (!SAMPLES.includes(name)) throw new EngineError("link.garbled");
  checkLimit("columns", columns.length);
  const cell = (text: string, isText: boolean) => (text === "" ? null : isText ? text : Number(text));
  const lines = cellsOf(await sampleText(name, language));
  return lines.slice(1).map((line) => columns.map((column) => cell(line[Math.abs(column) - 1], column < 0)));
}

/** The built-in table that has all of these features, if there is one, and its rows. */
export async function tableOf({ features, x }: SceneData) {
  const found = sampleWith(features);
  if (!found) return undefined;
  const [header] = cellsOf(await sampleText(found.name, found.language));
  const sign = (j: number) => (x.some((row) => typeof row[j] === "string") ? -1 : 1);
  const columns = features.map((feature, j) => sign(j) * (header.indexOf(feature) + 1));
  const sample: SampleReference = { ...found, columns };
  return columns.includes(0) ? undefined : { sample, x: await sampleRows(sample) };
}
