// Writes dist/types: the declarations that the two entry points reach, and no others.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fail, output, root } from "./run.mjs";

const IMPORT = /(from |import\()"([^"]+)"/g;

export function writeTypes(dist) {
  const emitted = join(root, "build/types");
  const flags = ["--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--stripInternal", "--noCheck"];
  rmSync(emitted, { recursive: true, force: true });
  // A private module whose types cannot be written does not matter, and a public one is missed below.
  output("npm", ["exec", "--", "tsc", ...flags, "--rootDir", "www", "--outDir", "build/types"]);
  rmSync(join(dist, "types"), { recursive: true, force: true });
  const files = new Set(["boundary-lab.d.ts", "engine/index.d.ts"]);
  for (const file of files) {
    const text = readFileSync(join(emitted, file), "utf8").replace(IMPORT, (_, keyword, path) => {
      if (!path.endsWith(".ts")) fail(`The public types in ${file} need ${path}. Mark what uses it @internal.`);
      files.add(join(dirname(file), path.replace(/ts$/, "d.ts")));
      return `${keyword}"${path.replace(/ts$/, "js")}"`;
    });
    mkdirSync(dirname(join(dist, "types", file)), { recursive: true });
    writeFileSync(join(dist, "types", file), text);
  }
}
