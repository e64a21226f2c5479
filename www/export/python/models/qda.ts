export { equivalent, needsSummary } from "./lda.ts";
