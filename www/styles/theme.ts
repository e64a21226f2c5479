import { css } from "lit";

// Class colours are after Okabe and Ito's set for colour-blind readers, adjusted to each ground.
const dark = css`
  --lab-scheme: dark;
  --lab-ink: #e9ecf2;
  --lab-muted: #a3abba;
  --lab-line: #323945;
  --lab-edge: #737d8e;
  --lab-surface: #161a21;
  --lab-ground: #1d222b;
  --lab-accent: #9db2ff;
  --lab-danger: #ff9d8f;
  --lab-truth: #e58bff;
  --lab-class-0: #4aa8f0;
  --lab-class-1: #ff9f38;
  --lab-class-2: #2fcf9a;
  --lab-class-3: #f08cc6;
  --lab-class-4: #e8dc4c;
  --lab-class-5: #a98cff;
  --lab-class-6: #ff6b5e;
  --lab-class-7: #b4bec9;
`;

export const themeStyles = css`
  :host {
    --lab-scheme: light;
    --lab-font: system-ui, -apple-system, "Segoe UI", Roboto, Arial, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif;
    --lab-ink: #1b2230;
    --lab-muted: #596275;
    --lab-line: #dfe3ea;
    --lab-edge: #858e9f;
    --lab-surface: #ffffff;
    --lab-ground: #f5f6f9;
    --lab-accent: #3550c8;
    --lab-danger: #b3261e;
    --lab-truth: #9c1fb8;
    --lab-class-0: #0b72b8;
    --lab-class-1: #e07800;
    --lab-class-2: #009468;
    --lab-class-3: #c9559a;
    --lab-class-4: #a39300;
    --lab-class-5: #6f4bc9;
    --lab-class-6: #c8321e;
    --lab-class-7: #55606e;
    display: block;
    container: lab / inline-size !important;
    /* A container has no width of its own, and would vanish in a flex row or a float. */
    contain-intrinsic-inline-size: 720px;
    min-width: 0;
    max-width: 100%;
  }
  :host([hidden]) { display: none; }
  :host([theme="dark"]) { ${dark} }
  @media (prefers-color-scheme: dark) {
    :host(:not([theme="light"])) { ${dark} }
  }

  /* Nothing is inherited from the host page, and no size depends on its root font. */
  .lab {
    all: initial;
    visibility: inherit;
    direction: ltr;
    color-scheme: var(--lab-scheme);
    font: 13px / 1.35 var(--lab-font);
    color: var(--lab-ink);
    background: var(--lab-ground);
    -webkit-text-size-adjust: 100%;
    scrollbar-color: var(--lab-edge) transparent;
    --target: 28px;
  }
  @media (pointer: coarse) {
    .lab { --target: 40px; font-size: 14px; }
  }
  @supports not (scrollbar-width: thin) {
    @media (pointer: fine) {
      ::-webkit-scrollbar { width: 7px; height: 7px; }
      ::-webkit-scrollbar-thumb { border-radius: 4px; background: var(--lab-edge); }
    }
  }
  .lab, .lab *, .lab ::before, .lab ::after { box-sizing: border-box; }
  [hidden] { display: none !important; }
  @media (prefers-reduced-motion: reduce) {
    .lab * { transition: none !important; animation: none !important; }
  }
`;
