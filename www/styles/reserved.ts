import { css } from "lit";

/** Keeps a place in the cascade for the playground's styles, which are written here once they have loaded. */
export const reservedStyles = css``;
