/** The scene's link as a QR code, for a class to open on their phones. */
import { css, html, nothing } from "lit";
import { QR_CAPACITY, qrCode, qrStyles } from "../../views/qr.ts";
import type { Feature, Shell } from "../feature.ts";
import { isLocal } from "../share/address.ts";

export const words = ["teaching"];

const dialogStyles = css`
  dialog.qr { width: min(100dvh - 8.5em, 100vw - 16px); }
  dialog.qr .dialog-body { justify-items: center; gap: 0.4em; padding-block: 0.5em; font-size: 0.85em; text-align: center; }
`;

export const styles = [dialogStyles, qrStyles];

export function create(shell: Shell): Feature {
  const { t, say } = shell;
  const run = shell.workspace.lesson;
  const isLesson = run && run.trial !== "student";
  let body: () => unknown = () => nothing;
  const refusal = (text: string) => html`<div class="note refusal" role="alert"><p>${text}</p></div>`;

  function show(link: string): void {
    if (link.length > QR_CAPACITY) {
      body = () => refusal(t(isLesson ? "qr.longLesson" : "qr.tooLong", { length: link.length, limit: QR_CAPACITY }));
      return;
    }
    body = () => html`${qrCode(link, t(isLesson ? "qr.lessonLabel" : "qr.label"))}
      <p>${t(isLocal(new URL(link)) ? "qr.local" : isLesson ? "qr.scanLesson" : "qr.scan")}</p>`;
  }

  shell.host
    .link()
    .then(show, (error) => {
      body = () => refusal(say(error));
    })
    .then(shell.update);
  return { dialog: () => body() };
}
