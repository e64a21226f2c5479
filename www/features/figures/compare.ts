/** The tiles of Compare, without the panel that chooses them. */
import { create as createCompare } from "../compare/index.ts";
import type { Feature, Shell } from "../feature.ts";

export { styles, words } from "../compare/index.ts";

export const create = (shell: Shell): Feature => ({ ...createCompare(shell), panel: undefined });
