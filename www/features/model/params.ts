/** Controls made from a parameter table. Nothing here knows an algorithm by name. */
import { html, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { repeat } from "lit/directives/repeat.js";
import { EngineError } from "../../engine/error.ts";
import { replaced } from "../../engine/lists.ts";
import { readNumber } from "../../engine/typed.ts";
import type { Algorithm, Param, ParamValue, Spec } from "../../engine/types.ts";
import { taskOf } from "../../scene/scene.ts";
import { choice, type Option, select, slider, stopsIn, toggle } from "../../views/controls.ts";
import type { Viewer } from "../../views/viewer.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import {
  algorithmOf,
  algorithmsOffered,
  inEffect,
  mainParam,
  openingSpec,
  paramCode,
  settingInWords,
  settingOf,
  sliderRange,
  suitedSpec,
} from "./specs.ts";

const MAX_LAYERS = 6;
/** A whole number with more values than this, such as a seed, is stepped through and not slid. */
const MAX_SLID = 1e7;

/** `isDrag` is true for each value along a slider's way. */
export type SetSpec = (spec: Spec, isDrag: boolean) => void;

interface Field {
  viewer: Viewer;
  /** Takes another base model, and suits the ensemble to it. */
  setBase(base: Spec): void;
  param: Param;
  /** The first setting may lay out more of its choices than the others do. */
  isFirst: boolean;
  value: ParamValue;
  label: string;
  help: string;
  /** The number that the fitted model has put in place of a word. */
  chosen: number | undefined;
  inWords(value: ParamValue): string;
  set(value: ParamValue, isDrag?: boolean): void;
}

/** What a typed text sets the parameter to. Throws, with the name on screen, if it will not do. */
function typed(text: string, { param, label, inWords }: Field): ParamValue {
  const plain = text.normalize("NFKC").trim();
  const words = [...param.words, ...(param.nullable ? [null] : [])];
  const word = words.find((word) => [word, inWords(word)].includes(plain));
  if (word !== undefined) return word;
  const number = readNumber(text);
  const {
    kind,
    range: [min, max],
  } = param;
  const isOfKind = kind === "integer" ? Number.isInteger(number) : kind === "real" || number > 0;
  if (isOfKind && number >= min && number <= max) return number;
  const code = kind === "positive" && !(number > max) ? "spec.aboveZero" : `spec.${kind}`;
  const allowed = [{ code, params: { min, max } }, ...words.map((word) => `“${inWords(word)}”`)];
  throw new EngineError("spec.typed", { name: label, text: text.slice(0, 40), allowed });
}

function stepper(
  viewer: Viewer,
  label: string,
  value: number,
  [min, max]: Param["range"],
  set: (value: number) => void,
): TemplateResult {
  const change = (event: Event) => {
    const input = event.target as HTMLInputElement;
    if (input.value !== "") set(Math.max(min, Math.min(max, Math.round(input.valueAsNumber))));
    input.value = String(value);
  };
  return html`<input type="number" aria-label=${label} lang=${viewer.wording.language} min=${min} max=${max} .value=${String(value)} @change=${change} />`;
}

/** The values along a parameter's slider. */
export function stopsOf(workspace: Workspace, param: Param): (number | null)[] {
  const numbers = stopsIn(sliderRange(workspace, param), { log: param.log, whole: param.kind === "integer" });
  const zero = param.log && param.kind !== "positive" && param.range[0] === 0 ? [0] : [];
  return [...zero, ...numbers, ...(param.nullable ? [null] : [])];
}

function numberField(field: Field): TemplateResult {
  const { viewer, param, value, label, help, chosen, inWords, set } = field;
  if (param.kind === "integer" && param.slider[1] > MAX_SLID && !param.upToRows) {
    return html`<div class="field">
      <div class="field-head"><span>${label}</span>${stepper(viewer, label, Number(value), param.range, set)}</div>
      <p class="help">${help}</p>
    </div>`;
  }
  const stops = stopsOf(viewer.workspace, param);
  const isWord = param.words.includes(value as string);
  const inUse = chosen === undefined ? undefined : Number(chosen.toPrecision(3));
  const word = (name: string) =>
    html`<button class="chip" aria-pressed=${value === name} @click=${() => set(value === name ? (inUse ?? stops[stops.length >> 1]) : name)}>${inWords(name)}</button>`;
  return slider<number | null>({
    label,
    help,
    stops,
    value: typeof value === "number" || value === null ? value : inUse,
    text: isWord ? viewer.say(inUse ?? null, "exact") : inWords(value),
    beside: param.words.map(word),
    onInput: (stop) => set(stop, true),
    onRelease: () => viewer.workspace.release(),
    onType: (text) => viewer.attempt(() => set(typed(text, field))),
  });
}

function layersField({ viewer, param, value, label, help, set }: Field): TemplateResult {
  const sizes: readonly number[] = Array.isArray(value) ? value : [];
  const layer = (size: number, i: number) =>
    stepper(viewer, viewer.t("model.layer", { layer: i + 1 }), size, param.range, (units) =>
      set(replaced(sizes, i, units)),
    );
  const depths = Array.from(
    { length: Math.max(MAX_LAYERS, sizes.length) + 1 },
    (_, count): Option<number> => [count, `${count}`],
  );
  const resize = (length: number) => set(Array.from({ length }, (_, i) => sizes[i] ?? sizes.at(-1) ?? 8));
  return html`<div class="field">
    <div class="field-head">
      <span>${label}</span>
      ${select(label, depths, sizes.length, resize)}
    </div>
    <div class="row layers">${sizes.map(layer)}</div>
    <p class="help">${help}</p>
  </div>`;
}

function modelField({ viewer, param, value, label, help, set, setBase }: Field): TemplateResult {
  const task = taskOf(viewer.workspace.scene);
  const usual = settingOf({ algorithm: "" }, param, task) as Spec;
  const base = (value as Spec | null)?.algorithm ? (value as Spec) : usual;
  const plain = algorithmsOffered(viewer.workspace, base).filter(({ params }) =>
    params.every(({ kind }) => kind !== "model"),
  );
  const options = plain.map(
    (algorithm): Option<Algorithm | undefined> => [algorithm, viewer.t(`${algorithm.name}.short`)],
  );
  const pick = (algorithm?: Algorithm) =>
    algorithm && setBase(algorithm.name === usual.algorithm ? usual : openingSpec(algorithm, task));
  const algorithm = algorithmOf(viewer.workspace.catalogue, base);
  const own = algorithm ? inEffect(algorithm.params, base, task) : [];
  const main = mainParam(viewer.workspace, base);
  const rest = own.filter((other) => other !== main);
  const some = (params: Param[]) => algorithm && fields(viewer, algorithm, params, base, set);
  const more = html`<details .open=${guard([algorithm], () => rest.some(({ name }) => name in base))}><summary>${viewer.t("model.moreOfBase")}</summary>${some(rest)}</details>`;
  return html`<div class="field">
    <div class="field-head"><span>${label}</span>${select(label, options, algorithm, pick)}</div>
    <p class="help">${help}</p>
    <div class="nested" role="group" aria-label=${label}>${some(main ? [main] : [])}${more}</div>
  </div>`;
}

function field(given: Field): TemplateResult {
  const { param, value, label, help, inWords, set } = given;
  if (param.kind === "choice") {
    const options = param.words.map((word): Option<ParamValue> => [word, inWords(word)]);
    return choice(label, options, value, set, help, given.isFirst ? undefined : 2);
  }
  if (param.kind === "flag") return toggle(label, value === true, set, help);
  return (param.kind === "layers" ? layersField : param.kind === "model" ? modelField : numberField)(given);
}

export function fields(
  viewer: Viewer,
  algorithm: Algorithm,
  params: readonly Param[],
  spec: Spec,
  setSpec: SetSpec,
): unknown {
  const { workspace } = viewer;
  const control = (param: Param) =>
    field({
      viewer,
      param,
      isFirst: param === params[0],
      value: settingOf(spec, param, taskOf(workspace.scene)),
      label: viewer.t(paramCode(viewer, algorithm, param)),
      help: viewer.t(paramCode(viewer, algorithm, param, ".help")),
      chosen: spec === workspace.scene.model ? workspace.fit.outcome?.chosen[param.name] : undefined,
      inWords: (value) => settingInWords(viewer, algorithm, param, value),
      set: (value, isDrag = false) => setSpec({ ...spec, [param.name]: value }, isDrag),
      setBase: (base) =>
        setSpec(suitedSpec(workspace, { ...spec, [param.name]: base }, taskOf(workspace.scene)), false),
    });
  const main = mainParam(workspace, spec) ?? params[0];
  const setting = (param: Param) => {
    const attended = {
      name: param.name,
      label: paramCode(viewer, algorithm, param),
      help: paramCode(viewer, algorithm, param, ".help"),
    };
    // Captured, so that a base model's setting has the last word.
    const attend = {
      capture: true,
      handleEvent: () => viewer.ui.attended?.label === attended.label || viewer.set({ attended }),
    };
    return html`<div class="setting ${param === main ? "main" : ""}" data-param=${param.name} @pointerover=${attend} @focusin=${attend}>${control(param)}</div>`;
  };
  return repeat(params, ({ name }) => `${algorithm.name}.${name}`, setting);
}
