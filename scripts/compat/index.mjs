// Finds the JavaScript APIs and the CSS that a supported browser lacks. Newer syntax is left to the bundler.
import { dirname, relative } from "node:path";
import { API } from "typescript/sync";
import { browsersLacking } from "./support.mjs";
import { typescriptUses } from "./typescript.mjs";

/** A browser that lacks a CSS property that starts like this ignores it, and the page works all the same. */
const OPTIONAL = ["-webkit-", "font-family", "forced-color-adjust", "overflow-anchor", "scrollbar-"];
/** No other API copies an image. Where it is lacking, Export says that the picture must be saved instead. */
const COPIES_IMAGES = /^api\.(ClipboardItem|Clipboard\.write$)/;
const isOptional = (feature) =>
  COPIES_IMAGES.test(feature) || OPTIONAL.some((start) => feature.startsWith(`css.properties.${start}`));

/** A line for each such use in the files of a TypeScript project. */
export function unsupportedUses(tsconfig) {
  const api = new API({ cwd: dirname(tsconfig) });
  try {
    const [{ program, checker }] = api.createSnapshot({ openProjects: [tsconfig] }).getProjects();
    return program.getRootFileNames().flatMap((file) =>
      typescriptUses(checker, program.getSourceFile(file)).flatMap(({ feature, line }) => {
        const lacking = isOptional(feature) ? [] : browsersLacking(feature);
        const place = `${relative(dirname(tsconfig), file)}:${line + 1}`;
        return lacking.length > 0 ? `${place}: ${feature} is not in ${lacking.join(" or ")}` : [];
      }),
    );
  } finally {
    api.close();
  }
}
