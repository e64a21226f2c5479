/** The marks as rows for a CSV file. */
import type { Cell, Row } from "../../engine/types.ts";
import type { Wording } from "../../engine/wording.ts";
import { type Ask, isRight, numberIn, type Response } from "../../scene/ask.ts";
import { inLanguage, type Lesson } from "../../scene/lesson.ts";
import { unmarked } from "../../views/marked.ts";
import { fullMarks, type Marked, scoreOf } from "./marks.ts";

/** A choice is the words of its option. What a student typed is left just as it is. */
export function responseInWords({ options }: Ask, response: Response | undefined, { language }: Wording): string {
  return options && typeof response === "number"
    ? unmarked(inLanguage(options[response - 1], language))
    : String(response ?? "");
}

type Column = [title: string, cell: (marked: Marked) => Cell];

export function gradebook(lesson: Lesson, students: readonly Marked[], wording: Wording): Row[] {
  const columns: Column[] = [
    [wording.text("marks.student"), ({ student }) => student],
    [wording.text("marks.score"), (marked) => scoreOf(marked, lesson)],
    [wording.text("marks.outOf"), () => fullMarks(lesson)],
  ];
  for (const [i, { goal, ask }] of lesson.steps.entries()) {
    const title = (part: string) => wording.text(`marks.column.${part}`, { step: i + 1 });
    const answer = (ask: Ask, response: Response | undefined) =>
      ask.kind === "number" && Number.isFinite(numberIn(response ?? ""))
        ? numberIn(response ?? "")
        : responseInWords(ask, response, wording) || null;
    if (goal.length > 0)
      columns.push([title("goal"), ({ goals }) => (goals[i] === undefined ? null : Number(goals[i]))]);
    if (ask) columns.push([title("answer"), ({ responses }) => answer(ask, responses[i])]);
    if (ask?.correct !== undefined)
      columns.push([title("right"), ({ responses }) => Number(isRight(ask, responses[i]))]);
  }
  columns.push([wording.text("marks.file"), ({ file }) => file]);
  return [columns.map(([title]) => title), ...students.map((marked) => columns.map(([, cell]) => cell(marked)))];
}
