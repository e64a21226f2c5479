import type { Words } from "../../wording.ts";

export default import.meta.glob<Words>("./*.json", { eager: true, import: "default" });
