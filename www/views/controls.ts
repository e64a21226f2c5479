/** The form controls that every panel uses. They take words, and know nothing of scenes. */
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Range } from "../engine/types.ts";
import { roundStep } from "../scene/view.ts";
import { icon } from "./icons.ts";

export type Option<T> = readonly [value: T, label: string];

/** Choices whose labels come to no more than this fit side by side. */
const SEGMENTED_LETTERS = 27;

const inputOf = (event: Event) => event.target as HTMLInputElement;
const helpLine = (help?: string) => (help ? html`<p class="help">${help}</p>` : nothing);

export function iconButton(
  name: Parameters<typeof icon>[0],
  label: string,
  onClick: (event: Event) => void,
  { pressed, disabled = false }: { pressed?: boolean; disabled?: boolean } = {},
): TemplateResult {
  // Not `disabled`, which would drop the keyboard's focus when the last undo is used up.
  const click = (event: Event) => disabled || onClick(event);
  return html`<button class="quiet square" title=${label} aria-label=${label} aria-pressed=${pressed ?? nothing} aria-disabled=${disabled || nothing} @click=${click}>${icon(name)}</button>`;
}

/** Call from a click that moves things about, so that a double click's second half hits nothing. */
export function ignoreSecondClick(root: ShadowRoot): void {
  const ignore = (event: Event) => {
    if ((event as MouseEvent).detail < 2) return;
    event.preventDefault();
    event.stopPropagation();
  };
  root.addEventListener("click", ignore, { capture: true, once: true });
}

export function segmented<T>(
  label: string,
  options: readonly Option<T>[],
  value: T,
  onPick: (value: T) => void,
): TemplateResult {
  const button = ([option, text]: Option<T>) =>
    html`<button aria-pressed=${option === value} @click=${() => option === value || onPick(option)}>${text}</button>`;
  return html`<div class="segmented" role="group" aria-label=${label}>${options.map(button)}</div>`;
}

export function select<T>(
  label: string,
  options: readonly Option<T>[],
  value: T,
  onPick: (value: T) => void,
): TemplateResult {
  return html`<select aria-label=${label} @change=${(event: Event) => onPick(options[Number(inputOf(event).value)][0])}>
    ${options.map(([option, text], i) => html`<option value=${i} .selected=${live(option === value)}>${text}</option>`)}
  </select>`;
}

/** Buttons side by side if they fit, or else a menu. */
export function choice<T>(
  label: string,
  options: readonly Option<T>[],
  value: T,
  onPick: (value: T) => void,
  help?: string,
  mostButtons = 4,
): TemplateResult {
  // A Chinese character is two letters wide.
  const letters = options.map(([, text]) => text.replace(/\p{Script=Han}/gu, "..")).join("").length;
  const fits = letters <= SEGMENTED_LETTERS && options.length <= mostButtons;
  return html`<div class="field">
    <div class="field-head"><span>${label}</span>${(fits ? segmented : select)(label, options, value, onPick)}</div>
    ${helpLine(help)}
  </div>`;
}

export function toggle(
  label: string,
  checked: boolean,
  onChange: (checked: boolean) => void,
  help?: string,
): TemplateResult {
  return html`<div class="field">
    <label class="toggle"><input type="checkbox" .checked=${live(checked)} @change=${(event: Event) => onChange(inputOf(event).checked)} />${label}</label>
    ${helpLine(help)}
  </div>`;
}

/** Every slider asks for its stops in every frame of a drag. */
const knownStops = new Map<string, readonly number[]>();
const MAX_KNOWN_STOPS = 100;

/** Round values across a range: evenly spaced, or evenly on a log scale. */
export function stopsIn(range: Range, { log = false, whole = false } = {}): readonly number[] {
  if (knownStops.size > MAX_KNOWN_STOPS) knownStops.clear();
  const key = `${range} ${log} ${whole}`;
  const stops = knownStops.get(key) ?? roundValues(range, log, whole);
  knownStops.set(key, stops);
  return stops;
}

function roundValues([low, high]: Range, log: boolean, whole: boolean): number[] {
  let values: number[];
  if (log) {
    const perDecade = high / low > 1e4 ? 10 : 40;
    const first = Math.ceil(Math.log10(low) * perDecade);
    const length = Math.floor(Math.log10(high) * perDecade) - first + 1;
    values = Array.from({ length }, (_, i) => Number((10 ** ((first + i) / perDecade)).toPrecision(2)));
  } else {
    const step = Math.max(whole ? 1 : 0, roundStep((high - low || 1) / 90));
    const first = Math.ceil(low / step);
    values = Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) =>
      Number(((first + i) * step).toPrecision(12)),
    );
  }
  const stops = [low, ...values, high].filter((value) => value >= low && value <= high);
  return [...new Set(whole ? stops.map(Math.round) : stops)];
}

export interface Slider<T extends number | null> {
  label: string;
  /** Ascending. A last stop of null means no limit. */
  stops: readonly T[];
  /** Undefined when something other than a stop is in force. */
  value: T | undefined;
  /** The value in words. */
  text: string;
  help?: string;
  /** Further controls beside the value. */
  beside?: unknown;
  onInput(value: T): void;
  /** The drag has ended, even where it began. May be called twice. */
  onRelease?(): void;
  /** If given, a value may be typed too. */
  onType?(text: string): void;
}

export function slider<T extends number | null>({
  label,
  stops,
  value,
  text,
  help,
  beside,
  onInput,
  onRelease,
  onType,
}: Slider<T>): TemplateResult {
  const last = stops.length - 1;
  const above = stops.findIndex((stop) => stop === null || (value !== null && stop >= (value ?? 0)));
  const index = value === undefined ? last >> 1 : above < 0 ? last : above;
  const shown = onType
    ? html`<input class="value" aria-label=${`${label} =`} .style=${`width:${Math.max(4, text.length + 1, 2 * (text.match(/\p{Script=Han}/gu)?.length ?? 0) + 2)}ch`}
        .value=${text} @change=${(event: Event) => {
          const typed = inputOf(event).value;
          inputOf(event).value = text;
          onType(typed);
        }} />`
    : html`<span class="value">${text}</span>`;
  return html`<div class="field">
    <div class="field-head of-slider"><span>${label}</span>${beside}${shown}</div>
    <input type="range" class=${value === undefined ? "idle" : ""} min="0" max=${last} .value=${live(String(index))}
      .style=${`--filled:${(100 * index) / (last || 1)}%`} aria-label=${label} aria-valuetext=${text}
      @input=${(event: Event) => onInput(stops[inputOf(event).valueAsNumber])}
      @change=${onRelease} @pointerup=${onRelease} @pointercancel=${onRelease} />
    ${helpLine(help)}
  </div>`;
}
