// Checks the exported scripts against the engine in dist/. PYTHON names an interpreter that has scikit-learn;
// without it, the pinned versions are installed in .venv.
import { join } from "node:path";
import { root, run } from "../../scripts/run.mjs";

if (!process.env.PYTHON) {
  const isWindows = process.platform === "win32";
  process.env.PYTHON = join(root, ".venv", isWindows ? "Scripts" : "bin", "python");
  run(isWindows ? "python" : "python3", ["-m", "venv", ".venv"]);
  run(process.env.PYTHON, ["-m", "pip", "install", "--quiet", "--no-compile", "-r", "tests/sklearn/requirements.txt"]);
}
run(process.execPath, [
  join(root, "node_modules/vitest/vitest.mjs"),
  "run",
  "--config",
  "tests/sklearn/vitest.config.js",
]);
