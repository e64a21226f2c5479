/** The built-in lessons as a path, with how far the visitor has come along it. */
import { html, nothing, type TemplateResult } from "lit";
import { inLanguage, loadLesson } from "../../scene/lesson.ts";
import { isSameJson } from "../../scene/scene.ts";
import { icon } from "../../views/icons.ts";
import type { Shell } from "../feature.ts";
import { openLesson } from "./arrive.ts";
import { BUILT_IN, COURSE } from "./built-in/index.ts";
import { TICK } from "./checklist.ts";
import { forgetCourse, stepsDone } from "./course.ts";

export function path(shell: Shell): TemplateResult {
  const { t, wording, workspace } = shell;
  const done = shell.ownsPage ? stepsDone() : {};
  const stops = Object.entries(BUILT_IN).map(([name, file], place) => {
    const left = [...file.steps.keys()].filter((index) => !done[name]?.includes(index));
    const begin = (index: number) => shell.attempt(async () => openLesson(shell, await loadLesson(file), index));
    return { name, file, place, left, begin, done: file.steps.length - left.length };
  });

  function item({ file, place, left, begin, done }: (typeof stops)[number]): TemplateResult {
    const count = file.steps.length;
    const isComplete = left.length === 0;
    return html`<li><button aria-current=${isSameJson(workspace.lesson?.lesson.title, file.title)} @click=${() => begin(0)}>
      <span class="stop ${isComplete ? "complete" : ""}" aria-hidden="true" .style=${`--done:${(100 * done) / count}%`}>${isComplete ? icon(TICK) : place + 1}</span>
      <b>${inLanguage(file.title, wording.language)}</b>
      <span class="help">${isComplete ? t("course.complete") : done > 0 ? t("course.steps", { done, count }) : ""}</span>
      <span class="help summary">${inLanguage(file.summary, wording.language)}</span>
    </button></li>`;
  }

  function head(): unknown {
    const latest = stops.findLast((stop) => stop.done > 0);
    if (!latest) return nothing;
    // Onward from the furthest lesson that was begun, and then back for any that were passed over.
    const next = [...stops.slice(latest.place), ...stops].find(({ left }) => left.length > 0);
    const forget = () => {
      forgetCourse();
      shell.update();
    };
    const complete = stops.filter(({ left }) => left.length === 0);
    return html`<div class="course-head">
      <p class="help">${t("course.progress", { done: complete.length, count: stops.length })}
        <button class="link" @click=${forget}>${t("course.forget")}</button></p>
      ${next && !workspace.lesson ? html`<button class="primary" @click=${() => next.begin(next.left[0])}>${t("course.continue")}</button>` : nothing}
    </div>`;
  }

  const chapter = ([title, lessons]: [string, object]) => html`<h2>${t(`course.${title}`)}</h2>
    <ol class="lesson-list">${stops.filter(({ name }) => name in lessons).map(item)}</ol>`;
  return html`<section class="course">${head()} ${Object.entries(COURSE).map(chapter)}
    <p class="help">${t("lesson.intro")}</p>
  </section>`;
}
