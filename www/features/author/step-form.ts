/** One step of a draft: a line in the list, which opens into its form. */
import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { inLanguage, type Step } from "../../scene/lesson.ts";
import type { Scene } from "../../scene/scene.ts";
import { iconButton, type Option, select, toggle } from "../../views/controls.ts";
import { unmarked } from "../../views/marked.ts";
import { askForm } from "./ask-form.ts";
import type { Editor } from "./editor.ts";
import { textField } from "./fields.ts";
import type { GoalForm } from "./goal-form.ts";

const [UP, DOWN] = [{ path: "M10 16V4M5 9l5-5 5 5" }, { path: "M10 4v12M5 11l5 5 5-5" }];

function scenes(editor: Editor, { scene, solution }: Step, index: number): TemplateResult {
  const { t, features } = editor.shell;
  const change = (changes: Partial<Step>) => editor.changeStep(index, changes);
  const look = (changes: Partial<Scene>) => change({ scene: { ...scene, ...changes } });
  const retake = () => {
    const taken = editor.takeScene();
    change({ scene: { ...taken, panel: scene.panel, layers: { ...taken.layers, regions: scene.layers.regions } } });
    editor.shell.announce(t("author.taken"));
  };
  const button = (label: string, name: string, act: () => void) =>
    html`<button aria-label=${`${name}: ${label}`} @click=${act}>${label}</button>`;
  const [start, end] = [t("author.scene"), t("author.solution")];
  const panels = features.namesOf("panel").map((name): Option<string> => [name, t(`open.${name}`)]);
  return html`<details><summary>${t("author.scenes")}</summary><div class="part">
    <div class="field-head"><span>${start}</span>
      ${button(t("author.visit"), start, () => editor.visit(scene))} ${button(t("author.take"), start, retake)}
    </div>
    <div class="field-head"><span>${end}</span>
      ${solution ? button(t("author.drop"), end, () => change({ solution: undefined })) : nothing}
      ${solution ? button(t("author.visit"), end, () => editor.visit(solution)) : nothing}
      ${button(t("author.take"), end, () => change({ solution: editor.takeScene() }))}
    </div>
    <div class="field-head"><span>${t("author.panel")}</span>${select(t("author.panel"), panels, scene.panel, (panel) => look({ panel }))}</div>
    ${toggle(t("author.hide"), !scene.layers.regions, (isHidden) => look({ layers: { ...scene.layers, regions: !isHidden } }))}
  </div></details>`;
}

function form(editor: Editor, goals: GoalForm, step: Step, index: number): TemplateResult {
  const { t } = editor.shell;
  const field = (name: "question" | "try" | "answer", rows: number) =>
    textField(
      editor,
      {
        label: t(`author.${name}`),
        text: step[name],
        rows,
        onInput: (text) => editor.changeStep(index, { [name]: text }),
      },
      name !== "question",
    );
  return html`<div class="step-form">
    ${field("question", 2)} <p class="help">${t("author.marks")}</p> ${field("try", 1)}
    ${goals.render(step, index)} ${askForm(editor, step.ask, (ask) => editor.changeStep(index, { ask }))}
    ${field("answer", 1)} ${scenes(editor, step, index)}
  </div>`;
}

export function stepItem(editor: Editor, goals: GoalForm, step: Step, index: number): TemplateResult {
  const { shell, draft } = editor;
  const { t, wording } = shell;
  const isOpen = editor.open === index;
  const question = unmarked(inLanguage(step.question, wording.language)).trim();
  // The button that was pressed goes with the step, or goes altogether.
  const refocus = (selector: string) =>
    requestAnimationFrame(() => shell.host.shadowRoot.querySelector<HTMLElement>(selector)?.focus());
  const mover = (way: -1 | 1, path: typeof UP, label: string) => {
    const move = () => {
      editor.move(index, index + way);
      refocus(`.draft-steps [aria-label="${label}"]`);
    };
    return iconButton(path, label, move, { disabled: !draft?.steps[index + way] });
  };
  const remove = () => {
    editor.remove(index);
    refocus(".author .undelete");
  };
  return html`<li class=${isOpen ? "open" : ""}>
    <div class="line">
      <button class="quiet title" aria-expanded=${isOpen} @click=${() => editor.show(isOpen ? undefined : index)}>
        <b>${index + 1}</b><span class=${question ? "" : "help"}>${question || t("author.blankStep")}</span>
      </button>
      ${isOpen ? [mover(-1, UP, t("author.up")), mover(1, DOWN, t("author.down")), iconButton("clear", t("author.delete"), remove)] : nothing}
    </div>
    ${isOpen ? keyed(index, form(editor, goals, step, index)) : nothing}
  </li>`;
}
