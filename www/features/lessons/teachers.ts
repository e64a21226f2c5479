/** What the browser keeps for a teacher: drafts, and their own copy of each piece of homework that they have set. */
import type { Step, Text } from "../../scene/lesson.ts";
import { records } from "../../workspace/saved/records.ts";

/** A lesson that is being written. Its texts may still be blank. */
export interface Draft {
  title: Text;
  steps: readonly Step[];
  /** Whether each text has a field for both languages. */
  isBilingual: boolean;
  /** Whether a step holds a table that the teacher brought. */
  isPrivate: boolean;
}

export const DRAFTS = records<Draft & { revision: number }>("draft");

/** By fingerprint, so that homework can still be marked after its draft has changed. */
export const SET_HOMEWORK = records<{ file: object }>("set", 200);

/** Any local file can read what the offline file stores. */
export const mayStore = (isPrivate: boolean | undefined): boolean => !(isPrivate && location.protocol === "file:");
