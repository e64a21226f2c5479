/** A model's equation as TeX: in symbols, with its numbers, and its result. */
import { formatNumber } from "../../engine/numbers.ts";
import type { Equation, Expr, Meaning, Name, Operation, Tex } from "../../engine/shown.ts";

/** The page colours symbols and sets the user's words apart from the TeX. A copy has neither need. */
export interface Writer {
  /** `meaning` is given with a symbol's numbers, and not with the symbol itself. */
  symbol(tex: string, symbol: string, meaning?: Meaning): string;
  name(name: Name): string;
  /** Keeps this on one line. */
  together(tex: string): string;
  /** The words under what a long sum or product leaves out. */
  rest(count: number): string;
}

/** How tightly a piece holds together, so that a looser one inside it gets brackets. */
const [SUM, SIGNED, PRODUCT, WHOLE] = [0, 1, 2, 3];
type Piece = [tex: string, hold: number];

const RESULT_DIGITS = 4;
const WRITTEN_ENTRIES = 9;
/** A term with no more numbers than this stays on one line. */
const SHORT_TERM = 4;
const SHORT_DIGITS = 16;
/** A fraction's bar or a root's cannot wrap, so a phone has room for about this many digits along it. */
const BARRED_DIGITS = 24;
const FUNCTIONS: Partial<Record<Operation, string>> = {
  exp: "\\exp",
  ln: "\\ln",
  log2: "\\log_2",
  tanh: "\\tanh",
  sigmoid: "\\sigma",
  max: "\\max",
  min: "\\min",
};

const digitsIn = (tex: string) => tex.replace(/\\data\{.*?\}|\D/g, "").length;

/** Brackets round a fraction grow with it. Long contents get loose ones, between which a line can break. */
function bracketed(tex: string): string {
  const isTall = tex.includes("\\dfrac");
  if (digitsIn(tex) > SHORT_DIGITS) return isTall ? `{\\biggl(}${tex}{\\biggr)}` : `{(}${tex}{)}`;
  return isTall ? `\\left(${tex}\\right)` : `(${tex})`;
}

const countOf = (expr: Expr): number =>
  expr.kind === "symbol"
    ? countOf(expr.is)
    : expr.kind === "apply"
      ? expr.to.reduce((sum, one) => sum + countOf(one), 0)
      : 1;
const within = ([tex, hold]: Piece, least: number) => (hold < least ? bracketed(tex) : tex);

function number(value: number, digits: number): Piece {
  // A number that two lines reach by different sums must not round two ways.
  const [mantissa, exponent] = formatNumber(Number(value.toPrecision(14)), digits)
    .replaceAll("−", "-")
    .split("e");
  const plain = mantissa.replaceAll(",", "").replace("∞", "\\infty");
  const tex = exponent ? `${plain} \\times 10^{${exponent}}` : plain;
  return [tex, value < 0 ? SIGNED : exponent ? PRODUCT : WHOLE];
}

function vector(entries: string[]): string {
  const written = entries.length > WRITTEN_ENTRIES ? [...entries.slice(0, WRITTEN_ENTRIES - 1), "\\ldots"] : entries;
  return bracketed(written.join(", "));
}

function arithmetic(expr: Expr, digits: number, writer: Writer): Piece {
  if (expr.kind === "number") return number(expr.value, digits);
  if (expr.kind === "pi") return ["\\pi", WHOLE];
  if (expr.kind === "rest")
    return [`\\underbrace{${within(number(expr.value, digits), PRODUCT)}}_{${writer.rest(expr.count)}}`, WHOLE];
  if (expr.kind === "symbol") {
    // A long vector is marked entry by entry, so that it can wrap.
    if (expr.is.kind === "apply" && expr.is.operation === "vector" && expr.is.to.length > SHORT_TERM)
      return arithmetic({ ...expr.is, to: expr.is.to.map((is) => ({ ...expr, is })) }, digits, writer);
    const [tex, hold] = arithmetic(expr.is, digits, writer);
    return [writer.symbol(tex, expr.symbol, expr.meaning), hold];
  }
  const { operation, to } = expr;
  const pieces = to.map((operand) => arithmetic(operand, digits, writer));
  const texs = pieces.map(([tex]) => tex);
  // Only what comes first may keep its minus sign outside brackets.
  const later = (piece: Piece, i: number) => within(piece, i === 0 ? SIGNED : PRODUCT);
  switch (operation) {
    case "sum": {
      const term = (operand: Expr, i: number) => {
        const isTakenAway = operand.kind === "apply" && operand.operation === "negative";
        const tex = isTakenAway ? within(arithmetic(operand.to[0], digits, writer), PRODUCT) : later(pieces[i], i);
        return `${isTakenAway ? "- " : i > 0 ? "+ " : ""}${countOf(operand) <= SHORT_TERM ? writer.together(tex) : tex}`;
      };
      return [to.map(term).join(" "), SUM];
    }
    case "product": {
      const factor = (piece: Piece, i: number) =>
        (countOf(to[i]) > 2 ? String : writer.together)(within(piece, PRODUCT));
      return [pieces.map(factor).join(" \\times "), PRODUCT];
    }
    case "negative":
      // A sign that is grouped is no place to break a line.
      return [`${writer.together("-")}${within(pieces[0], PRODUCT)}`, SIGNED];
    case "ratio":
      if (digitsIn(texs[0]) > BARRED_DIGITS)
        return [`${within(pieces[0], SIGNED)} \\div ${within(pieces[1], WHOLE)}`, SIGNED];
      return [`\\dfrac{${texs[0]}}{${texs[1]}}`, PRODUCT];
    case "power":
      return [`${within(pieces[0], WHOLE)}^{${texs[1]}}`, PRODUCT];
    case "vector":
      return [vector(texs), WHOLE];
    case "sqrt":
      return digitsIn(texs[0]) > BARRED_DIGITS
        ? [`\\surd${bracketed(texs[0])}`, PRODUCT]
        : [`\\sqrt{${texs[0]}}`, WHOLE];
    case "abs":
      return [`\\left|${texs[0]}\\right|`, WHOLE];
    default:
      return [`${FUNCTIONS[operation]}${bracketed(texs.join(", "))}`, PRODUCT];
  }
}

function filled({ source, names }: Tex, writer: Writer): string {
  return source.replace(/`([^`]*)`|#(\d)/g, (_, symbol?: string, place?: string) =>
    symbol ? writer.symbol(filled({ source: symbol, names }, writer), symbol) : writer.name(names[Number(place) - 1]),
  );
}

export interface Written {
  formula: string;
  /** Each begins with its equals sign, and is empty where it would add nothing. */
  numbers: string;
  result: string;
}

/** Whether there is nothing to work out. */
const isBare = (expr: Expr): boolean =>
  expr.kind === "symbol"
    ? isBare(expr.is)
    : expr.kind !== "apply" || (expr.operation === "vector" && expr.to.every(isBare));

export function written(equation: Equation, writer: Writer): Written {
  const { left, symbols, numbers, values, fraction, digits } = equation;
  const relation = equation.isUpdate ? "\\gets" : "=";
  const formula = filled(left, writer) + (symbols.source && ` ${relation} ${filled(symbols, writer)}`);
  if (!numbers) return { formula, numbers: "", result: "" };
  const [worked] = arithmetic(numbers, digits, writer);
  if (isBare(numbers)) return { formula, numbers: "", result: `= ${worked}` };
  const entries = values.map((value) => number(value, RESULT_DIGITS)[0]);
  const decimal = entries.length > 1 ? vector(entries) : entries[0];
  const own = /^`([^`]*)`$/.exec(left.source)?.[1];
  const exact = fraction && `${fraction[0] < 0 ? "-" : ""}\\dfrac{${Math.abs(fraction[0])}}{${fraction[1]}}`;
  const isSimplest = exact === arithmetic(numbers, digits, { ...writer, symbol: (tex) => tex })[0];
  const result = `${exact && !isSimplest ? `= ${exact} ` : ""}= ${own ? writer.symbol(decimal, own) : decimal}`;
  return { formula, numbers: `= ${worked}`, result };
}

const ESCAPES: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "^": "\\textasciicircum{}",
  "~": "\\textasciitilde{}",
};

/** Anyone's words, as TeX that only shows them. */
export const asText = (words: string): string =>
  `\\text{${words.replace(/\s+/g, " ").replace(/[\\^~{}$&#%_]/g, (sign) => ESCAPES[sign] ?? `\\${sign}`)}}`;
