import { expect, test, vi } from "vitest";
import { colourRegions } from "../../www/plot/colouring.ts";

vi.stubGlobal(
  "ImageData",
  class {
    constructor(width, height) {
      this.data = new Uint8ClampedArray(4 * width * height);
    }
  },
);

const inks = {
  ground: [0, 0, 0],
  line: [0, 0, 255],
  classes: [
    [255, 0, 0],
    [0, 255, 0],
    [255, 255, 0],
  ],
  tint: [0, 1],
  lineOpacity: 1,
};

test.each([16, 37, 64])("at width %i the line is on just the pixels that touch another class", (width) => {
  const height = 29;
  const labelAt = (col, row) =>
    Math.hypot(col - 9, row - 8) < 5 || (col === width - 1 && row === 3) ? 2 : Number(row > 20 || col > 12 + row);
  const places = Array.from({ length: width * height }, (_, i) => [i % width, Math.floor(i / width)]);
  const labels = Uint8Array.from(places, ([col, row]) => labelAt(col, row));
  const confidence = Uint8Array.from(places, (_, i) => i % 251);
  const { data } = colourRegions({ labels, confidence }, width, inks);

  const within = (value, end) => Math.max(0, Math.min(end - 1, value));
  const touches = ([col, row]) =>
    [-1, 0, 1].some((dx) =>
      [-1, 0, 1].some((dy) => labelAt(within(col + dx, width), within(row + dy, height)) !== labelAt(col, row)),
    );
  expect(places.map((_, i) => data[4 * i + 2] > 0)).toEqual(places.map(touches));
  const plain = [...places.keys()].filter((i) => !touches(places[i]));
  expect(plain.map((i) => [data[4 * i], data[4 * i + 1]])).toEqual(
    plain.map((i) => inks.classes[labels[i]].slice(0, 2).map((full) => (full ? confidence[i] : 0))),
  );
});
