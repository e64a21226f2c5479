// Builds dist/ when the package is packed, or installed from git.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { root } from "./run.mjs";

const { npm_command: command, npm_config_user_agent: client = "", INIT_CWD: calledFrom = "" } = process.env;

// npm also runs this after installing a checkout's own packages, which needs no build. For an install from
// git it does that first, and then runs this again on behalf of the folder that is being installed into.
const isOwnInstall =
  client.startsWith("npm/") && ["install", "ci"].includes(command) && join(calledFrom, "/").startsWith(root);

// What the build prints goes to stderr, because scripts read the tarball's name from the output of `npm pack`.
const build = () => spawnSync(process.execPath, [join(root, "scripts/build.mjs")], { stdio: ["ignore", 2, 2] });
if (!isOwnInstall) process.exitCode = build().status ?? 1;
