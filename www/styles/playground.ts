import { css } from "lit";

/** The playground's header, menus, tabs, panel and dialogs. */
export const playgroundStyles = css`
  header { grid-area: header; display: flex; align-items: center; gap: 0 4px; padding: 4px 8px 4px 12px; border-bottom: 1px solid var(--lab-line); }
  header .to-lessons { display: none; }
  .brand { display: flex; flex: auto; align-items: center; gap: 8px; min-height: 30px; font-size: 1.15em; font-weight: 700; letter-spacing: -0.01em; white-space: nowrap; }
  .brand svg { width: 22px; height: 22px; }
  .actions > button { padding-inline: 7px; color: var(--lab-muted); }

  .menu { position: relative; flex: none; }
  .menu > .items { display: none; position: absolute; top: calc(100% + 2px); right: 0; z-index: 9; flex-direction: column; min-width: 11em; padding: 4px; border: 1px solid var(--lab-line); border-radius: 10px; background: var(--lab-surface); box-shadow: 0 8px 28px #0003; }
  .menu > [aria-expanded="true"] + .items { display: flex; }
  .items > :is(button, a) { display: flex; align-items: center; justify-content: start; gap: 8px; min-height: calc(var(--target) + 4px); padding: 0 10px; color: inherit; text-decoration: none; white-space: nowrap; }

  .tabs { grid-area: tabs; display: flex; flex-wrap: wrap; padding: 0 6px; border-block: 1px solid var(--lab-line); }
  .tabs button { min-height: 38px; padding: 0 9px; border: 0; border-radius: 0; background: none; color: var(--lab-muted); font-weight: 550; white-space: nowrap; outline-offset: -3px; }
  .tabs button:hover { color: var(--lab-ink); }
  .tabs button[aria-current] { color: var(--lab-accent); box-shadow: inset 0 -2px var(--lab-accent); }
  .panel { grid-area: panel; container: panel / inline-size; position: relative; display: flex; flex-direction: column; gap: 12px; min-width: 0; padding: 12px 14px; }
  .pages { flex: none; }
  .panel > section { display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; gap: 6px; }
  .panel > section + section { padding-top: 10px; border-top: 1px solid var(--lab-line); }

  @container lab (width < 620px) {
    .toolbar { order: 2; }
    .tabs button { flex: 1 0 25%; min-height: calc(var(--target) + 4px); padding: 0 4px; }
  }
  /* On a phone that lies on its side, the tools would push the plot off the screen. */
  @media (height < 480px) {
    :host([page]) .toolbar { order: 2; }
  }
  @container lab (620px <= width < 1040px) {
    .panel.data { display: grid; grid-template-columns: repeat(auto-fit, minmax(190px, 1fr)); gap: 12px 24px; align-content: start; }
    .panel.data > section + section { padding: 0; border: 0; }
  }
  @container lab (width >= 1040px) {
    .tabs { grid-area: header; flex-wrap: nowrap; }
    .has-header .tabs { z-index: 1; justify-self: start; margin-left: 13em; border: 0; }
    .panel { overflow-y: auto; scrollbar-width: thin; border-right: 1px solid var(--lab-line); }
  }

  dialog { width: min(46em, 100vw - 16px); max-width: none; max-height: calc(100dvh - 24px); padding: 0; border: 1px solid var(--lab-line); border-radius: 12px; color: inherit; background: var(--lab-surface); box-shadow: 0 18px 60px #0005; overflow: hidden; }
  dialog[open] { display: flex; flex-direction: column; }
  dialog::backdrop { background: #10141c99; }
  .dialog-head { display: flex; align-items: center; justify-content: space-between; padding: 8px 10px 8px 16px; border-bottom: 1px solid var(--lab-line); }
  .dialog-head h2 { font-size: 1.2em; }
  .dialog-body { display: grid; grid-template-columns: minmax(0, 1fr); gap: 12px; padding: 14px 16px 16px; overflow: auto; }
`;
