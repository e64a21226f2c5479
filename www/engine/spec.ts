/** A model and its settings, as a caller writes them. */

export type Task = "classify" | "regress";

export type ParamValue = number | string | boolean | null | readonly number[] | Spec;

export interface Spec {
  algorithm: string;
  task?: Task;
  [param: string]: ParamValue | undefined;
}
