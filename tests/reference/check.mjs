// Checks an engine against the reference cases. README.md describes the expectations.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";

const USAGE = "usage: node check.mjs ENGINE_JS [--cases DIR] [GROUP...]";
const GRID = { width: 61, height: 47 };
const PIXELS_ALLOWED = 0.001;

// Every check below yields one sentence for each thing that differs, and nothing when all is well.

const isList = (value) => Array.isArray(value) || ArrayBuffer.isView(value);
const plain = (value) => (isList(value) ? Array.from(value, plain) : value);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const mean = (values) => sum(values) / values.length;
const indices = (length) => Array.from({ length }, (_, i) => i);

function show(value) {
  if (typeof value === "number") return String(Number(value.toPrecision(7)));
  if (!isList(value)) return String(JSON.stringify(value));
  return `[${plain(value).slice(0, 8).map(show).join(", ")}${value.length > 8 ? ", ..." : ""}]`;
}

/** Absolute below 1, relative above; through nested lists, whose shapes must match. */
function close(got, want, tolerance) {
  if (!isList(want)) {
    return Number.isFinite(got) && Math.abs(got - want) <= tolerance * Math.max(1, Math.abs(want));
  }
  return isList(got) && got.length === want.length && want.every((w, i) => close(got[i], w, tolerance));
}

function* compare(what, got, want, same) {
  if (!isList(got) || got.length !== want.length) {
    yield `${what}: expected ${want.length} entries, got ${isList(got) ? got.length : show(got)}`;
    return;
  }
  const checked = indices(want.length).filter((i) => want[i] !== null);
  const wrong = checked.filter((i) => !same(got[i], want[i]));
  if (wrong.length > 0) {
    const [i] = wrong;
    yield `${what}: ${wrong.length} of ${checked.length} differ, ` +
      `first [${i}] is ${show(got[i])}, expected ${show(want[i])}`;
  }
}

/** Takes the mean over the classes out of one number, or one row, per class. */
function centre(perClass) {
  if (!isList(perClass[0])) return perClass.map((value) => value - mean(perClass));
  return perClass.map((row) => row.map((value, j) => value - mean(perClass.map((r) => r[j]))));
}

/** A pruning path may repeat an alpha when two subtrees go at once, so repeats do not count. */
function* checkPath(name, got, { path, tolerance }) {
  const unmatched = (these, those) => these.filter((a) => !those.some((b) => close(b, a, tolerance)));
  const [absent, extra] = [unmatched(path, got), unmatched(got, path)];
  if (absent.length > 0) yield `${name} lacks ${show(absent)}`;
  if (extra.length > 0) yield `${name} should not have ${show(extra)}`;
  if (got.some((alpha, i) => alpha < got[i - 1] - tolerance)) yield `${name} is not ascending`;
}

function* checkField(name, got, rule) {
  const expected = (text) => `${name} is ${show(got)}, expected ${text}`;
  if ("equals" in rule) {
    if (got !== rule.equals) yield expected(show(rule.equals));
  } else if ("oneOf" in rule) {
    if (!rule.oneOf.includes(got)) yield expected(rule.oneOf.join(" or "));
  } else if ("min" in rule) {
    const inside = Number.isFinite(got) && got >= rule.min && got <= rule.max;
    if (!inside) yield expected(`${rule.min} to ${rule.max}`);
  } else if (!isList(got)) {
    yield expected("a list");
  } else if ("near" in rule) {
    const tidy = rule.centred ? centre : (list) => list;
    yield* compare(name, tidy(got), tidy(rule.near), (a, b) => close(a, b, rule.tolerance));
  } else if ("path" in rule) {
    yield* checkPath(name, got, rule);
  } else if ("includes" in rule) {
    const absent = rule.includes.filter((row) => !got.includes(row));
    const extra = got.filter((row) => !rule.within.includes(row));
    if (absent.length > 0) yield `${name} lacks rows ${show(absent)}`;
    if (extra.length > 0) yield `${name} should not have rows ${show(extra)}`;
  } else if ("high" in rule) {
    const ranked = rule.high.every((i) => rule.low.every((j) => got[i] > got[j]));
    if (!ranked) yield expected(`columns ${show(rule.high)} above ${show(rule.low)}`);
  } else if ("falls" in rule) {
    const falls = got.every(Number.isFinite) && got.at(-1) < got[0];
    if (!falls || got.length > rule.maxLength) {
      yield expected(`at most ${rule.maxLength} numbers that end lower than they start`);
    }
  } else {
    throw new Error(`unknown rule for ${name} in the case file`);
  }
}

function* checkQuality(predicted, truth, { minAccuracy, minRecall, minR2 }) {
  function* atLeast(what, got, floor) {
    if (!(got >= floor)) yield `${what} is ${show(got)}, expected at least ${floor}`;
  }
  const rows = indices(truth.length);
  const hitRate = (among) => mean(among.map((i) => Number(predicted[i] === truth[i])));
  if (minAccuracy !== undefined) yield* atLeast("accuracy", hitRate(rows), minAccuracy);
  if (minRecall !== undefined) {
    const members = rows.filter((i) => truth[i] === minRecall.label);
    yield* atLeast(`recall of ${show(minRecall.label)}`, hitRate(members), minRecall.min);
  }
  if (minR2 !== undefined) {
    const average = mean(truth);
    const residual = sum(rows.map((i) => (truth[i] - predicted[i]) ** 2));
    yield* atLeast("R²", 1 - residual / sum(truth.map((t) => (t - average) ** 2)), minR2);
  }
}

/** Where the tool's scores are no answer, they must still be shares that back the prediction. */
function* checkShares(scores, predicted, classes, algorithm) {
  const backs = (row, label) =>
    isList(row) &&
    row.length === classes.length &&
    row.every((share) => Number.isFinite(share) && share >= 0) &&
    close(sum(row), 1, 1e-5) &&
    close(row[classes.indexOf(label)], Math.max(...row), 1e-6);
  if (algorithm !== "svm") yield* compare("scores as shares that favour", scores, predicted, backs);
}

/** A window a little wider than the data, with margins that put no pixel on a round number. */
function windowOver(x, column) {
  const values = x.map((row) => row[column]).filter((value) => value !== null);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return [low - (high - low) * Math.PI * 0.03, high + (high - low) * Math.SQRT2 * 0.1];
}

function* checkRegions(model, { x }, classes) {
  const at = x.find((row) => !row.includes(null));
  const numeric = x.every((row) => row.every((cell) => typeof cell !== "string"));
  if (!numeric || !at || at.length < 2) return;

  const { width, height } = GRID;
  const axes = at.length === 2 ? [0, 1] : [at.length - 2, 1];
  const [xRange, yRange] = axes.map((column) => windowOver(x, column));
  const centres = indices(width * height).map((pixel) => {
    const [col, row, point] = [pixel % width, Math.floor(pixel / width), [...at]];
    point[axes[0]] = xRange[0] + ((col + 0.5) / width) * (xRange[1] - xRange[0]);
    point[axes[1]] = yRange[1] - ((row + 0.5) / height) * (yRange[1] - yRange[0]);
    return point;
  });
  const predicted = plain(model.predict(centres));
  const image = model.regions({ xRange, yRange, width, height, ...(at.length > 2 && { axes, at }) });

  const planes = classes ? { labels: Uint8Array, confidence: Uint8Array } : { values: Float32Array };
  for (const [name, type] of Object.entries(planes)) {
    if (!(image?.[name] instanceof type) || image[name].length !== centres.length) {
      yield `regions: ${name} is not a ${type.name} of ${centres.length}`;
      return;
    }
  }
  const pixels = classes ? Array.from(image.labels, (label) => classes[label]) : image.values;
  const slack = classes ? 0 : 1e-5 * Math.max(...predicted.map(Math.abs)); // for values near zero
  const same = (got, want) => (classes ? got === want : Math.abs(got - want) <= 1e-3 * Math.abs(want) + slack);
  const wrong = indices(centres.length).filter((i) => !same(pixels[i], predicted[i]));
  if (wrong.length > PIXELS_ALLOWED * centres.length) {
    const [i] = wrong;
    yield `regions: ${wrong.length} of ${centres.length} pixels differ from predict, first ` +
      `(${i % width}, ${Math.floor(i / width)}) is ${show(pixels[i])}, not ${show(predicted[i])}`;
  }
}

function* checkModel(model, data, { spec, expect }) {
  const { classes, labels, scores, values, tolerance, summary = {} } = expect;
  const within = (got, want) => close(got, want, tolerance);
  const predicted = plain(model.predict(structuredClone(data.queries)));
  if (!isList(predicted) || predicted.length !== data.queries.length) {
    yield `predict gave ${show(predicted)} for ${data.queries.length} rows`;
    return;
  }
  if (classes) {
    const got = plain(model.scores(structuredClone(data.queries)));
    yield* compare("classes", model.classes, classes, (a, b) => a === b);
    if (labels) yield* compare("labels", predicted, labels, (a, b) => a === b);
    if (scores) yield* compare("scores", got, scores, within);
    else yield* checkShares(got, predicted, classes, spec.algorithm);
  }
  if (values) yield* compare("values", predicted, values, within);
  yield* checkQuality(predicted, data.truth ?? [], expect);
  const reported = model.summary();
  for (const [name, rule] of Object.entries(summary)) {
    yield* checkField(`summary.${name}`, plain(reported[name]), rule);
  }
  yield* checkRegions(model, data, classes);
}

function runCase(engine, data, testCase) {
  const problems = [];
  try {
    const model = engine.fit(...structuredClone([testCase.spec, { x: data.x, y: data.y }]));
    try {
      for (const problem of checkModel(model, data, testCase)) problems.push(problem);
    } finally {
      model.free();
    }
  } catch (error) {
    problems.push(`threw ${error?.code ? `${error.code}: ` : ""}${error?.message ?? error}`);
  }
  return problems;
}

async function main(tally) {
  const { values, positionals } = parseArgs({
    options: { cases: { type: "string" } },
    allowPositionals: true,
  });
  const [enginePath, ...asked] = positionals;
  if (!enginePath) throw new Error(USAGE);
  const directory = values.cases ?? fileURLToPath(new URL("cases", import.meta.url));
  const files = readdirSync(directory).filter((file) => file.endsWith(".json"));
  const groups = files.map((file) => basename(file, ".json")).sort();
  const unknown = asked.filter((group) => !groups.includes(group));
  if (unknown.length > 0) throw new Error(`no group ${unknown}; there are: ${groups.join(", ")}`);

  const engine = await import(pathToFileURL(resolve(enginePath)).href);
  await engine.init();
  for (const group of asked.length > 0 ? new Set(asked) : groups) {
    const { datasets, cases } = JSON.parse(readFileSync(join(directory, `${group}.json`), "utf8"));
    for (const testCase of cases) {
      const problems = runCase(engine, datasets[testCase.dataset], testCase);
      tally[problems.length > 0 ? "failed" : "passed"] += 1;
      if (problems.length > 0) {
        console.log(`FAIL ${group}: ${testCase.name}: ${problems.join("; ").replace(/\s+/g, " ")}`);
      }
    }
  }
}

const tally = { passed: 0, failed: 0 };
try {
  await main(tally);
} catch (error) {
  console.error(error?.message ?? error);
  process.exitCode = 1;
}
console.log(`${tally.passed} passed, ${tally.failed} failed`);
if (tally.failed > 0 || tally.passed === 0) process.exitCode = 1;
