// Generated from the Rust types by `cargo test typescript`. Do not edit.
import type { ParamValue, Spec } from "./spec.ts";

export type Json = number | string | boolean | null | readonly Json[] | { readonly [key: string]: Json };

/**
 * Something to say, in no particular language.
 */
export type Message = { code: string, params: { readonly [name: string]: Json }, };

export type ParamKind = "integer" | "real" | "positive" | "choice" | "flag" | "layers" | "model";

export type Param = { name: string, kind: ParamKind,
/**
 * For classification, and for regression.
 */
defaults: [classify: ParamValue, regress: ParamValue],
/**
 * The numbers that are accepted.
 */
range: [number, number],
/**
 * The part of them that the slider covers.
 */
slider: [number, number], log: boolean,
/**
 * Whether the slider ends at the number of training rows.
 */
upToRows: boolean,
/**
 * If it is in the target's units: its usual value for a target of spread 1. The page scales that, and the slider.
 */
perTargetSpread: number | null,
/**
 * The choices, or words that may stand for a number.
 */
words: Array<string>,
/**
 * Whether `null`, meaning no limit, is accepted.
 */
nullable: boolean,
/**
 * It has an effect only while each of these parameters has one of the listed values.
 */
when: Array<[string, Array<string>]>,
/**
 * Folded away on the page.
 */
rare: boolean, };

/**
 * An algorithm's description of itself, which drives validation, the controls and the docs.
 */
export type Algorithm = { name: string,
/**
 * Its group in the picker.
 */
family: string,
/**
 * The small module that gives its first picture. Algorithms that share code share one, while it fits the size budget.
 */
starter: string, regresses: boolean,
/**
 * The only targets that it can regress, if it cannot take every number.
 */
targetRange: [number, number] | null,
/**
 * Whether its answers are the same in any units of the columns. An ensemble's base must say so too.
 */
ignoresUnits: boolean,
/**
 * Whether a fit is a few weights, which paint as quickly for any number of rows.
 */
isFormula: boolean,
/**
 * Whether a fit's tree view can be read as its rules.
 */
hasRules: boolean, params: Array<Param>,
/**
 * Where the page starts, if not from the defaults: for classification, and for regression.
 */
opensWith: [classify: Partial<Spec> | null, regress: Partial<Spec> | null], };

/**
 * How the terms' values become scores, class by class.
 */
export type Link = "sum" | "share" | "product" | "softmax" | "sigmoid" | "weightedMean" | "weightedMedian";

export type Term = {
/**
 * What it is, with the numbers that it came from.
 */
label: Message,
/**
 * One per score. Empty for a line that adds nothing, such as a test on a tree's path.
 */
values: Array<number>, row: number | null, part: number | null, };

export type Reasoning = {
/**
 * One plain sentence.
 */
sentence: Message,
/**
 * All of them, the most telling first. The page folds a long list.
 */
terms: Array<Term>, link: Link, };

export type Mark = "ring" | "dashedRing" | "square" | "sized" | "kept" | "spoke";

export type Stroke = "faint" | "solid" | "dashed" | "bold";

export type Shape = { "kind": "marks", mark: Mark, rows: Array<number>, sizes: Array<number>, legend: Message | null, } | { "kind": "lines", stroke: Stroke, class: number | null, segments: Array<number>, legend: Message | null, } | { "kind": "boxes", stroke: Stroke, boxes: Array<number>, legend: Message | null, } | { "kind": "density", axis: 0 | 1, class: number, heights: Array<number>, } | { "kind": "label", at: [number, number], text: Message, } | { "kind": "part", part: number,
/**
 * Whether its values are on a scale of their own, as a neuron's are, and not the target's.
 */
ownScale: boolean, legend: Message, };

/**
 * Each list holds heights at evenly spread places, from the window's left edge to its right, and may
 * be of any length above one. A height is a value of the target or, for two classes, the second one's score.
 */
export type Trace = { "kind": "band", low: Array<number>, high: Array<number>, legend: Message, } | { "kind": "correction", before: Array<number>, legend: Message, } | { "kind": "functions", functions: Array<Array<number>>, legend: Message, };

/**
 * A model's answers at evenly spread places, from the window's left edge to its right.
 */
export type Curve = {
/**
 * A list for each class, or the one list of values.
 */
scores: Array<Array<number>>,
/**
 * The class that is predicted at each place. Empty for values.
 */
labels: Array<number>,
/**
 * Whether the scores are probabilities or shares of a vote.
 */
areShares: boolean, traces: Array<Trace>, };

/**
 * What a model must keep in order to predict, counted in the unit that suits it.
 */
export type Stored = { "unit": "parameters", "count": number } | { "unit": "rows", "count": number } | { "unit": "nodes", "count": number };

export type TableRow = {
/**
 * Numbers, text or messages.
 */
cells: Array<Json>, strong: boolean, part: number | null,
/**
 * The one of the user's rows that it is about.
 */
row: number | null, };

export type TreeNode = { part: number,
/**
 * The parent's index in the list.
 */
parent: number | null,
/**
 * The column that this node tests; `None` for a leaf.
 */
column: Json | null,
/**
 * The answer to the parent's test that leads here, such as "≤ 1.5".
 */
branch: Message | null,
/**
 * Class shares, or the one value.
 */
scores: Array<number>,
/**
 * Whether a row that lacks the parent's cell comes this way. If no branch takes it, it is shared among them.
 */
takesMissing: boolean,
/**
 * How many training rows it has, and their summed weight.
 */
rows: number, weight: number,
/**
 * How many leaves are below it, shown or not; 1 for a leaf.
 */
leaves: number,
/**
 * Whether the probe passes through.
 */
onPath: boolean,
/**
 * Whether the latest step split or cut it.
 */
changed: boolean, };

export type Series = { name: Message, x: Array<number>, y: Array<number>, };

export type Thumbnail = {
/**
 * `None` for a unit with a name and no picture, such as an input.
 */
part: number | null, caption: Json, };

/**
 * What a symbol stands for. This gives it its colour, and says what lights up with it.
 */
export type Meaning = { "kind": "probe" } | { "kind": "class", "which": number } | { "kind": "row", "which": number } | { "kind": "part", "which": number } | { "kind": "setting", "which": string } | { "kind": "learnt" } | { "kind": "plain" };

export type Operation = "sum" | "product" | "ratio" | "power" | "negative" | "vector" | "max" | "min" | "exp" | "ln" | "log2" | "sqrt" | "abs" | "tanh" | "sigmoid";

export type Expr = { "kind": "number", value: number, } | { "kind": "pi" } | { "kind": "rest", count: number, value: number, } | { "kind": "apply", operation: Operation, to: Array<Expr>, } | { "kind": "symbol", symbol: string, meaning: Meaning, is: Expr, };

/**
 * Words in a formula. They may be the user's, so the page sets them as plain text.
 */
export type Name = { "kind": "text", "is": Json } | { "kind": "class", "is": number } | { "kind": "row", "is": number };

/**
 * TeX with two additions. `#1`, `#2` and so on are its `names`, and whatever is between backticks is a symbol
 * whose numbers are marked with [`Expr::is`].
 */
export type Tex = { source: string, names: Array<Name>, };

/**
 * `left = symbols = numbers = values`
 */
export type Equation = {
/**
 * A sentence that leads up to it.
 */
about: Message | null, left: Tex,
/**
 * Whether it gives `left` a new value, and so has an arrow.
 */
isUpdate: boolean,
/**
 * Empty for a line that repeats the formula of the one above.
 */
symbols: Tex, numbers: Expr | null,
/**
 * What the numbers come to: one value, or a vector.
 */
values: Array<number>,
/**
 * The value exactly, where it is a simple fraction.
 */
fraction: [number, number] | null,
/**
 * How many significant digits of the numbers a reader needs to arrive at the value.
 */
digits: number,
/**
 * Which of the model's scores the value is.
 */
score: number | null, };

export type View = { "kind": "text", title: Message, lines: Array<Message>, } | { "kind": "formulas", title: Message | null, equations: Array<Equation>,
/**
 * If they can be folded under their title: whether they begin unfolded.
 */
unfolded: boolean | null, } | { "kind": "table", title: Message, header: Array<Json>, rows: Array<TableRow>, } | { "kind": "tree", title: Message, nodes: Array<TreeNode>, } | { "kind": "curve", title: Message, xLabel: Message, yLabel: Message, series: Array<Series>, logY: boolean,
/**
 * Whether y holds until the next x.
 */
stepped: boolean,
/**
 * The x of the model as it stands.
 */
marker: number | null, param: string | null, } | { "kind": "bars", title: Message, labels: Array<Json>, values: Array<number>, } | { "kind": "gallery", title: Message, layers: Array<Array<Thumbnail>>, weights: Array<Array<number>>,
/**
 * Whether the parts' values are on a scale of their own, as a neuron's are, and not the target's.
 */
ownScale: boolean, };

/**
 * What the Working page shows.
 */
export type Working = {
/**
 * From the probe to its scores. Empty if there is no probe.
 */
prediction: Array<View>,
/**
 * What the latest step of the timeline changed.
 */
update: Array<View>,
/**
 * How the model follows from the rows.
 */
training: Array<View>, };

/**
 * A figure that is undefined, or belongs to the other task, is null or empty.
 */
export type Metrics = { rows: number, accuracy: number | null,
/**
 * Counts, by true class and then by predicted class.
 */
confusion: Array<Array<number>>, precision: Array<number | null>, recall: Array<number | null>, rmse: number | null, r2: number | null, };

/**
 * One point for each distinct level of evidence, from the strongest down.
 */
export type Ranking = {
/**
 * A row at each level.
 */
rows: Array<number>,
/**
 * The rows of the class at or above each level.
 */
truePositives: Array<number>,
/**
 * The other rows at or above each level.
 */
falsePositives: Array<number>,
/**
 * The area under the ROC curve: the chance that a row of the class outranks another, a tie
 * counting half. `None` unless there are rows of both kinds.
 */
auc: number | null,
/**
 * The precision at each level, weighted by the recall gained there. `None` if the class has no rows.
 */
averagePrecision: number | null, };

export type LossCurve = { name: Message, tex: string,
/**
 * At each of [`Losses::x`].
 */
y: Array<number>,
/**
 * At each row, and the mean of those.
 */
rows: Array<number>, mean: number, };

export type Losses = {
/**
 * Each row's margin, or its residual.
 */
margins: Array<number>,
/**
 * Where the curves are sampled, in ascending order. Rows may lie beyond the ends.
 */
x: Array<number>, curves: Array<LossCurve>,
/**
 * The curve that the model minimises.
 */
own: number | null,
/**
 * What the margin is, and what the model does about the losses.
 */
measure: Message, aim: Array<Message>, };

export type DescentPath = { name: Message,
/**
 * The two weights and the loss, at the start and after each step.
 */
x: Array<number>, y: Array<number>, losses: Array<number>,
/**
 * How it ended.
 */
end: Message, };

/**
 * The outline of the weights whose loss is below `loss`, as far as they are in the picture.
 */
export type DescentLevel = { loss: number, x: Array<number>, y: Array<number>, };

export type Descent = { labels: [Message, Message], ranges: [[number, number], [number, number]],
/**
 * From the highest down.
 */
levels: Array<DescentLevel>, paths: Array<DescentPath>,
/**
 * The path whose steps are those of the model's timeline.
 */
own: number | null,
/**
 * Which problem this is, and what is held fixed.
 */
about: Array<Message>, };

export type SkipReason = "title" | "units" | "questions" | "total" | "footer" | "comment" | "rule" | "repeatedHeader" | "ragged" | "chosen";

export type SkippedRow = {
/**
 * Its line, counted from 1. The option `keepRows` takes it back.
 */
row: number, reason: SkipReason,
/**
 * Its first cells.
 */
text: string, };

/**
 * Where the plot ended up, so that a pointer can be matched to the data.
 */
export type ChartFrame = {
/**
 * The device pixels of each scale's low and high end.
 */
pixels: [[number, number], [number, number]],
/**
 * Those ends, as exponents of ten on a log axis.
 */
ranges: [[number, number], [number, number]], };
