// What the scripts share: the project's folder, and running a program in it.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

// npm is a batch file on Windows, which only a shell can start.
const start = (program, args, options) =>
  spawnSync(program, args, { cwd: root, shell: program === "npm" && process.platform === "win32", ...options });

/** Says what the script does next. */
export const announce = (step) => console.log(`==> ${step}`);

export function fail(message) {
  console.error(message);
  process.exit(1);
}

export const succeeds = (program, args, options) => start(program, args, { stdio: "inherit", ...options }).status === 0;

/** Runs a program, and ends this one if it fails. */
export function run(program, args, options) {
  if (!succeeds(program, args, options)) fail(`Failed: ${program} ${args.join(" ")}`);
}

/** What a program prints, or undefined if it is missing or fails. */
export function output(program, args) {
  const result = start(program, args, { encoding: "utf8", maxBuffer: Number.POSITIVE_INFINITY });
  return result.status === 0 ? result.stdout.trim() : undefined;
}
