/** The Recent dialog: what this browser has saved, to open, download or delete. */
import { css, html, nothing, type TemplateResult } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { DEFAULTS } from "../../scene/complete.ts";
import { plain } from "../../scene/scene.ts";
import { iconButton, ignoreSecondClick } from "../../views/controls.ts";
import { download } from "../../views/download.ts";
import { KEPT, type Piece, readBulk } from "../../workspace/saved/shelf.ts";
import type { Feature, Shell } from "../feature.ts";
import { SCENE_FILE } from "../share/snippets.ts";
import { saved } from "./index.ts";

const DOWNLOAD = { path: "M10 3v10M6 9l4 4 4-4M3 13v4h14v-4" };

export const words = ["share"];

export const styles = css`
  dialog.recent { width: min(32em, 100vw - 16px); margin-top: min(12vh, 90px); max-height: 80dvh; }
  .recent ul { display: grid; grid-template-columns: minmax(0, 1fr); gap: 2px; margin: -6px -8px 0; padding: 0; list-style: none; }
  .recent li { display: flex; align-items: center; gap: 2px; }
  .recent li > :first-child { display: grid; grid-template-columns: minmax(0, 1fr); flex: 1; gap: 0; min-width: 0; padding: 5px 8px; text-align: left; white-space: normal; }
  .recent b { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  .recent li > button.quiet[aria-current] { background: var(--wash); }
`;

async function saveAsFile({ id, scene }: Piece): Promise<void> {
  const { data, json = "" } = await readBulk(id);
  const text = scene && data ? JSON.stringify(plain({ ...DEFAULTS, ...scene, data })) : json;
  download(SCENE_FILE, new Blob([text], { type: "application/json" }));
}

export function create(shell: Shell): Feature {
  const { t, host } = shell;
  const { keeper, opener } = saved(shell);
  void keeper.list();

  function open(piece: Piece): void {
    host.shadowRoot.querySelector("dialog")?.close();
    if (piece.id !== keeper.saver.placeOf(shell.workspace.work).id) void opener.visit(piece);
  }

  function remove(piece: Piece): void {
    ignoreSecondClick(host.shadowRoot);
    host.shadowRoot.querySelector<HTMLElement>("dialog .dialog-head button")?.focus();
    void opener.remove(piece);
  }

  function item(piece: Piece): TemplateResult {
    const { id, kind, scene, rows, editedAt, isUnreadable } = piece;
    const name = piece.name ?? t(scene?.source ? `shape.${scene.source.shape}` : "recent.unnamed");
    const model = `${scene?.model?.algorithm}.short`;
    const details = [
      isUnreadable ? t("recent.unreadable") : kind === "own" ? "" : t(`recent.${kind}`),
      rows === undefined ? "" : t("scores.points", { count: rows }),
      shell.wording.has(model) ? t(model) : "",
      new Date(editedAt).toLocaleString(shell.wording.language, {
        month: "short",
        day: "numeric",
        hour: "numeric",
        minute: "2-digit",
      }),
    ];
    return html`<li>
      <button class="quiet" aria-current=${id === keeper.saver.placeOf(shell.workspace.work).id || nothing} @click=${() => open(piece)}>
        <b>${name}</b><span class="help">${details.filter(Boolean).join(" · ")}</span>
      </button>
      ${iconButton(DOWNLOAD, t("recent.save", { name }), () => saveAsFile(piece))}
      ${iconButton("clear", t("recent.delete", { name }), () => remove(piece))}
    </li>`;
  }

  return {
    dialog: () =>
      html`${keeper.pieces.length > 0 ? html`<ul>${repeat(keeper.pieces, ({ id }) => id, item)}</ul>` : html`<p>${t("recent.none")}</p>`}
        <p class="help">${t("recent.help", { count: KEPT.own })}</p>`,
  };
}
