/** An example as a scene, in either language. */
import { cellsOf, sampleText } from "../../data/samples/index.ts";
import { textbookText } from "../../data/textbook/index.ts";
import type { Cell, Row } from "../../engine/types.ts";
import type { Language } from "../../engine/wording.ts";
import { completeScene } from "../../scene/complete.ts";
import { Projection } from "../../scene/projection.ts";
import { inKeyOrder, type Position, type Scene } from "../../scene/scene.ts";
import { EXAMPLES, type Table } from "./list.ts";

const numberOrText = (cell: string) => (Number.isNaN(Number(cell)) ? cell : Number(cell));

async function dataOf({ file, columns, categorical }: Table, language: Language) {
  const text = "sample" in file ? await sampleText(file.sample, language) : textbookText(file.textbook, language);
  const [header, ...lines] = cellsOf(text);
  const last = header.length - 1;
  return {
    features: columns.map((j) => header[j]),
    target: header[last],
    x: lines.map((line) => columns.map((j) => (categorical?.includes(j) ? line[j] : numberOrText(line[j])))),
    y: lines.map((line) => numberOrText(line[last])),
  };
}

/** With the probe on the query's cells, and the plot a slice through those that are not on its axes. */
function askedAbout(scene: Scene, query: Row): Scene {
  const projection = Projection.of(scene);
  const along = (cell: Cell, axis: number) => projection.column(axis).categories?.indexOf(`${cell}`) ?? Number(cell);
  const { axes, yRange } = scene.view;
  const [x, y = (yRange[0] + yRange[1]) / 2] = axes.map((column, axis) => along(query[column], axis));
  const probe: Position = [x, y];
  return { ...scene, probe, view: { ...scene.view, at: projection.isSlice ? query : null } };
}

export async function exampleScene(name: string, language: Language): Promise<Scene> {
  const { place, table, scene: given } = EXAMPLES[name];
  const data = table && (await dataOf(table, language));
  const scene = completeScene({
    ...(place && { panel: "working" }),
    ...given,
    data,
    view: { axes: table?.axes, ...given.view },
    example: name,
  });
  const query = table?.query?.map((row, j) => scene.data.x[row - 1][j]);
  return query ? askedAbout(scene, query) : scene;
}

/** Whether two scenes train the same model on the same rows. */
export function isSameProblem(scene: Scene, other: Scene): boolean {
  const problem = ({ data: { x, y, test, weights }, model, trainOn, compare }: Scene) =>
    // Choosing among compared models changes none of them.
    JSON.stringify([x, y, test, weights, trainOn, other.compare.length > 0 ? compare : model], inKeyOrder);
  return scene.data.x.length === other.data.x.length && problem(scene) === problem(other);
}
