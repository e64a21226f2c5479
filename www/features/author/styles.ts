import { css } from "lit";
import { mathStyles } from "../../views/math.ts";

const editorStyles = css`
  .panel > section.author { gap: 10px; width: 100%; max-width: 44em; }
  .author-head { display: flex; flex-wrap: wrap; align-items: center; gap: 4px; }
  .author-head h2 { flex: auto; }
  .author :is(.part, .step-form), .draft-steps { display: grid; grid-template-columns: minmax(0, 1fr); gap: 4px; }
  .author textarea { padding-block: 4px; line-height: 1.35; resize: vertical; }
  .author .line { display: flex; align-items: center; gap: 4px; }
  .author .line > :is(.field, .title, span:first-child) { flex: 1; min-width: 0; overflow-wrap: anywhere; }
  .author .line > .toggle { padding-inline: 3px; }
  .author input.number { flex: none; width: 4.6em; text-align: right; }
  .author .unit { width: 0.9em; }
  .author .condition { padding: 2px 0 2px 8px; border-radius: 7px; background: var(--lab-ground); }
  .author .typeset { padding: 3px 8px; border-radius: 6px; background: var(--lab-ground); white-space: pre-line; overflow-wrap: anywhere; }
  .draft-steps { margin: 0; padding: 0; list-style: none; }
  .draft-steps > li { border: 1px solid var(--lab-line); border-radius: 9px; background: var(--lab-surface); }
  .draft-steps > .open { border-color: var(--lab-accent); }
  .draft-steps > li > .line { gap: 0; padding: 2px; }
  .draft-steps .title { justify-content: start; gap: 8px; padding-inline: 8px; }
  .draft-steps .title b { color: var(--lab-accent); }
  .draft-steps .title span { overflow: hidden; text-overflow: ellipsis; }
  .author .step-form { gap: 10px; padding: 2px 10px 8px; }
  .step-form > .help { margin-top: -7px; }
  .note.writing { flex-wrap: nowrap; justify-content: space-between; padding-block: 3px; }
  .writing .link { display: block; min-width: 0; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  .writing .primary { flex: none; }
  /* On a phone it stays at the foot of the screen while the panels scroll. */
  @container lab (width < 620px) {
    :host([page]) .lab.lab.lab > .stage > .writing { order: 9; position: sticky; bottom: 0; z-index: 4; margin: 0; border-radius: 0; background: var(--lab-surface); box-shadow: 0 -4px 14px #0002; }
  }
`;

export const styles = [editorStyles, mathStyles];
