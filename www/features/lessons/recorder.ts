/** Watches the running lesson, and saves its progress as it changes. */
import type { LessonRun } from "../../workspace/desk.ts";
import type { Shell } from "../feature.ts";
import { noteStepsDone } from "./course.ts";
import { forgetProgress, recordProgress } from "./progress.ts";

export class Recorder {
  /** Whether storage refused the latest write. */
  hasFailed = false;
  readonly #shell: Shell;
  readonly #listening = new AbortController();
  #seen: LessonRun | undefined;
  #writes = 0;

  constructor(shell: Shell) {
    this.#shell = shell;
    // The browser asks before leaving, in the moment that homework takes to be written.
    const hold = (event: Event) => this.#writes > 0 && this.#seen?.lesson.isHomework && event.preventDefault();
    addEventListener("beforeunload", hold, { signal: this.#listening.signal });
  }

  watch(run: LessonRun): void {
    const shell = this.#shell;
    const before = this.#seen?.work === run.work ? this.#seen : undefined;
    this.#seen = run;
    if (run === before || run.trial) return;
    if (shell.ownsPage && run.answered.length > (before?.answered.length ?? 0))
      noteStepsDone(run).then(shell.update, () => shell.refuse({ code: "page.noPart", params: {} }));
    const report = (hasFailed: boolean) => {
      if (hasFailed !== this.hasFailed) shell.update();
      this.hasFailed = hasFailed;
      this.#writes--;
    };
    this.#writes++;
    // After a failure nothing is known to be stored, so all of it is written.
    recordProgress(run, this.hasFailed ? undefined : (before ?? run)).then(
      () => report(false),
      () => report(true),
    );
  }

  /** A lesson that was left begins afresh. Homework goes on. */
  end(): void {
    const run = this.#seen;
    this.#listening.abort();
    if (run && !run.lesson.isHomework && !this.#shell.workspace.lesson) forgetProgress(run).catch(() => undefined);
  }
}
