// Names the features that a style sheet uses, as paths in the compatibility data.
import postcss from "postcss";
import { data } from "./support.mjs";

const matches = (text, pattern) => Array.from(text.matchAll(pattern), (match) => match[1]);

/** The paths of the entries under `css.types` that describe a function, by its name. */
function functionsUnder(path, parent) {
  return Object.entries(parent).flatMap(([name, child]) => {
    if (name === "__compat") return [];
    const isFunction = child.__compat?.description?.startsWith(`<code>${name}()</code>`);
    return [...(isFunction ? [[name, `${path}.${name}`]] : []), ...functionsUnder(`${path}.${name}`, child)];
  });
}
const FUNCTIONS = new Map(functionsUnder("css.types", data.css.types).reverse());

function valueFeatures(value) {
  return [
    ...matches(value, /([a-z][a-z\d-]*)\(/g).flatMap((name) => FUNCTIONS.get(name) ?? []),
    ...matches(value, /\b([a-z]+)\(\s*from /g).map((name) => `css.types.color.${name}.relative_syntax`),
    ...matches(value, /\d([a-z]+)\b/g).map((unit) => `css.types.length.${unit}`),
  ];
}

const ancestors = ({ parent }) => (parent ? [parent, ...ancestors(parent)] : []);
const isInRule = (node) => ancestors(node).some(({ type }) => type === "rule");

/** Under `@supports`, or beside its `-webkit-` form, a feature is used only where it exists. */
const isGuarded = (node) =>
  ancestors(node).some(({ name }) => name === "supports") ||
  node.parent.some(({ prop }) => prop === `-webkit-${node.prop}`);

const FEATURES = {
  decl: ({ prop, value }) => [
    `css.properties.${prop}`,
    ...matches(value, /(?<![\w#-])([a-z][a-z-]*)/g).map((keyword) => `css.properties.${prop}.${keyword}`),
    ...valueFeatures(value),
  ],
  rule: (rule) => [
    ...matches(rule.selector, /:([a-z][a-z-]*)/g).map((name) => `css.selectors.${name}`),
    ...matches(rule.selector, /:([a-z-]+)\([^)]* of /g).map((name) => `css.selectors.${name}.of_syntax`),
    ...(isInRule(rule) ? ["css.selectors.nesting"] : []),
  ],
  atrule: (rule) => [
    `css.at-rules.${rule.name}`,
    ...matches(rule.params, /\(([a-z][a-z-]*)/g).map((name) => `css.at-rules.${rule.name}.${name}`),
    ...(rule.params.includes("style(") ? ["css.at-rules.container.style_queries_for_custom_properties"] : []),
    ...(isInRule(rule) ? ["css.selectors.nesting"] : []),
  ],
};

/** Each use, with its line counted from 0. Paths that the data does not list are among them. */
export function cssUses(text) {
  const uses = [];
  postcss.parse(text).walk((node) => {
    if (isGuarded(node)) return;
    for (const feature of FEATURES[node.type]?.(node) ?? []) uses.push({ feature, line: node.source.start.line - 1 });
  });
  return uses;
}
