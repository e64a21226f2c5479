// Names the browser features that a TypeScript file uses, as paths in the compatibility data.
import { SyntaxKind } from "typescript/ast";
import { cssUses } from "./css.mjs";
import { entryAt } from "./support.mjs";

const isBuiltIn = (symbol) => symbol?.declarations.some(({ path }) => /\/lib\.[^/]+\.d\.ts$/.test(path));

/** What the compatibility data calls one of TypeScript's interfaces. */
const dataName = (name) =>
  name
    .replace(/^Readonly|Constructor$/g, "")
    .replace(/^(Big)?(Int|Uint|Float)\d+(Clamped)?Array$/, "TypedArray")
    .replace(/^IteratorObject$/, "Iterator");

/** A type's name, then those of all that it extends. The data lists a mixin's members under one of these. */
function lineage(type) {
  if (type.isUnionType() || type.isIntersectionType()) return type.getTypes().flatMap(lineage);
  const declared = type.isTypeReference() ? type.getTarget() : type;
  const bases = declared.isClassOrInterface() ? (declared.getBaseTypes() ?? []) : [];
  return [type.getSymbol()?.name ?? "", ...bases.flatMap(lineage)];
}

const memberPaths = (owner, name) =>
  ["javascript.builtins", "javascript.builtins.Intl", "api", "webassembly.api"].flatMap((group) => [
    `${group}.${dataName(owner)}.${name}`,
    `${group}.${dataName(owner)}.${name}_static`,
  ]);

const globalPaths = (name) => [`javascript.builtins.${name}`, `api.${name}`, `api.Window.${name}`];

/** The object whose member an identifier names, if it does. */
function receiverOf(identifier) {
  const { parent } = identifier;
  if (parent.kind === SyntaxKind.PropertyAccessExpression) return parent.name === identifier && parent.expression;
  const isKey = parent.kind === SyntaxKind.BindingElement && (parent.propertyName ?? parent.name) === identifier;
  return isKey && parent.parent.kind === SyntaxKind.ObjectBindingPattern && parent.parent;
}

function featureNamed(checker, identifier, found) {
  const [receiver, name] = [receiverOf(identifier), identifier.text];
  if (!receiver) return isBuiltIn(found) ? globalPaths(name).find(entryAt) : undefined;
  const typeOfReceiver = () => checker.getApparentType(checker.getNonNullableType(checker.getTypeAtLocation(receiver)));
  const isPattern = receiver.kind === SyntaxKind.ObjectBindingPattern;
  const symbol = isPattern ? checker.getPropertyOfType(typeOfReceiver(), name) : found;
  if (!isBuiltIn(symbol)) return undefined;
  // Static members, such as those of `URL`, are declared in a type that has no name.
  const owners = [symbol.getParent()?.name ?? "", receiver.text ?? "", ...lineage(typeOfReceiver())];
  const isGlobal = owners.includes("globalThis");
  return [...owners.flatMap((owner) => memberPaths(owner, name)), ...(isGlobal ? globalPaths(name) : [])].find(entryAt);
}

/** The text of a string or a template, with only the line breaks of its substitutions. */
function fixedText(literal) {
  const breaks = (node) => node.getFullText().replace(/[^\n]/g, "");
  const spans = literal.templateSpans?.map((span) => breaks(span.expression) + span.literal.text) ?? [];
  return [literal.head?.text ?? literal.text ?? "", ...spans].join("");
}

/** Whether a node is a `css` template, or is bound to `.style` in an `html` one. */
function isStyle({ parent, pos }, source) {
  if (parent?.kind === SyntaxKind.TaggedTemplateExpression) return parent.tag.text === "css" && pos === parent.tag.end;
  return parent?.kind === SyntaxKind.TemplateSpan && source.text.endsWith(".style=${", pos);
}

/** Each use, with its line counted from 0. Types are passed over, since nothing is left of them in a browser. */
export function typescriptUses(checker, source) {
  const lineOf = (node) => source.getLineAndCharacterOfPosition(node.getStart()).line;
  const [identifiers, uses] = [[], []];
  const visit = (node) => {
    if (node.kind >= SyntaxKind.FirstTypeNode && node.kind <= SyntaxKind.LastTypeNode) return;
    if (node.kind === SyntaxKind.Identifier) identifiers.push(node);
    else if (isStyle(node, source))
      for (const { feature, line } of cssUses(fixedText(node))) uses.push({ feature, line: lineOf(node) + line });
    node.forEachChild(visit);
  };
  visit(source);
  for (const [i, symbol] of checker.getSymbolAtLocation(identifiers).entries()) {
    const feature = featureNamed(checker, identifiers[i], symbol);
    if (feature) uses.push({ feature, line: lineOf(identifiers[i]) });
  }
  return uses;
}
