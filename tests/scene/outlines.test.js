import { expect, test } from "vitest";
import { finish } from "../../www/engine/slices.ts";
import { areaData, edgeData, layersOf } from "../../www/export/outlines.ts";

function terracesOf(width, height, at) {
  const cells = Array.from({ length: width * height }, (_, i) => at((i % width) + 0.5, Math.floor(i / width) + 0.5));
  return {
    width,
    height,
    labels: Uint8Array.from(cells, ([label]) => label),
    levels: Uint8Array.from(cells, ([, level = 0]) => level),
  };
}

/** How many times the rings go round a place. */
function winding(rings, x, y) {
  let turns = 0;
  for (const ring of rings) {
    for (let i = 0; i < ring.length; i += 2) {
      const [x0, y0, x1, y1] = [0, 1, 2, 3].map((offset) => ring[(i + offset) % ring.length]);
      if (y0 <= y !== y1 <= y && x < x0 + ((y - y0) / (y1 - y0)) * (x1 - x0)) turns += Math.sign(y1 - y0);
    }
  }
  return turns;
}

test("a box keeps its corners, and its edge leaves the frame out", () => {
  const terraces = terracesOf(20, 10, (x, y) => [Number(x > 8 || y > 6)]);
  const [{ rings }] = finish(layersOf(terraces));
  expect(areaData(rings)).toBe("M8 0v6h-8v-6z");
  expect(edgeData(rings, terraces)).toBe("M8 0v6h-8");
});

test("a circle's outline is within half a pixel of it, and has few corners", () => {
  const [, { rings }] = finish(layersOf(terracesOf(200, 200, (x, y) => [Number(Math.hypot(x - 100, y - 100) < 80)])));
  const [ring] = rings;
  const errors = ring.flatMap((x, i) => (i % 2 ? [] : Math.abs(Math.hypot(x - 100, ring[i + 1] - 100) - 80)));
  expect(Math.max(...errors)).toBeLessThan(0.5);
  expect(errors.length).toBeLessThan(80);
});

test("layers hold their own pixels, through holes and islands", () => {
  const at = (x, y) => [
    Math.floor(Math.hypot(x - 60, y - 50) / 17) % 3,
    Math.floor(2 + 1.9 * Math.sin(x / 19) * Math.cos(y / 23)),
  ];
  const layers = finish(layersOf(terracesOf(120, 100, at)));
  expect(new Set(layers.map(({ label }) => label)).size).toBe(3);
  for (const { label, level, rings } of layers) {
    const { labels: wrong } = terracesOf(120, 100, (x, y) => {
      const [own, height] = at(x, y);
      return [Number(winding(rings, x, y) !== Number(own === label && height >= level))];
    });
    expect(wrong.filter(Boolean).length / wrong.length).toBeLessThan(0.005);
  }
});
