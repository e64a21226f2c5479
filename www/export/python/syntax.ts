/** Just enough Python to write calls and their imports. */

/** Source code, as opposed to a value that is to be quoted. */
export class Code {
  readonly text: string;
  /** Dotted names, such as "sklearn.svm.SVC". */
  readonly imports: readonly string[];

  constructor(text: string, imports: readonly string[] = []) {
    this.text = text;
    this.imports = imports;
  }
}

export type Argument = Code | number | string | boolean | null | readonly Argument[];

const LINE = 88;

export const importsOf = (value: Argument): readonly string[] =>
  value instanceof Code ? value.imports : Array.isArray(value) ? value.flatMap(importsOf) : [];

export const indent = (text: string): string => text.replace(/(^|\n)(?=[^\n])/g, "$1    ");

function enclose(open: string, items: readonly string[], close: string): string {
  const flat = open + items.join(", ") + close;
  if (!flat.includes("\n") && (flat.length <= LINE || items.every((item) => /^[\d.e+-]+$/.test(item)))) return flat;
  return `${open}\n${indent(items.map((item) => `${item},`).join("\n"))}\n${close}`;
}

export function source(value: Argument): string {
  if (value instanceof Code) return value.text;
  if (Array.isArray(value)) return enclose("[", value.map(source), "]");
  if (typeof value === "boolean") return value ? "True" : "False";
  // JSON's strings and numbers are Python's too.
  return value === null ? "None" : JSON.stringify(value);
}

/** `path` is dotted if it has to be imported. A keyword whose value is undefined is left out. */
export function call(
  path: string,
  keywords: Readonly<Record<string, Argument | undefined>> = {},
  ...positional: readonly Argument[]
): Code {
  const given = Object.entries(keywords).filter((entry): entry is [string, Argument] => entry[1] !== undefined);
  const items = [...positional.map(source), ...given.map(([name, value]) => `${name}=${source(value)}`)];
  const imports = importsOf([...positional, ...given.map(([, value]) => value)]);
  const name = path.slice(path.lastIndexOf(".") + 1);
  return new Code(enclose(`${name}(`, items, ")"), name === path ? imports : [path, ...imports]);
}

/** One step is itself, and several are a pipeline. */
export function chain(...steps: readonly (Code | false | undefined)[]): Code | undefined {
  const kept = steps.filter((step) => step instanceof Code);
  return kept.length > 1 ? call("sklearn.pipeline.make_pipeline", {}, ...kept) : kept[0];
}

export function importLines(imports: readonly string[]): string {
  const modules = new Map<string, string[]>();
  for (const path of [...new Set(imports)].sort()) {
    const module = path.slice(0, path.lastIndexOf("."));
    modules.set(module, [...(modules.get(module) ?? []), path.slice(module.length + 1)]);
  }
  return [...modules].map(([module, names]) => `from ${module} import ${names.join(", ")}`).join("\n");
}
