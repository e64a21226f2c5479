/**
 * The built-in distributions. Each is described rather than sampled, so that one description gives
 * both the draws and the best possible boundary. Saved scenes may name them, so they must not change.
 */
type Point = readonly [number, number];

/** A point drawn evenly along `curve`, moved evenly within `box`, and blurred by a Gaussian. */
export interface Piece {
  label: number;
  weight: number;
  /** For t from 0 to 1. */
  curve: (t: number) => Point;
  /** The width and height of a rectangle centred on the curve. */
  box?: Point;
  /** Standard deviations along x and y. */
  blur: Point;
}

export interface ClassShape {
  noise: number;
  classes: number;
  pieces(classes: number, noise: number): Piece[];
}

export interface ValueShape {
  noise: number;
  /** From 0 to 1 over the square from −3 to 3, in which points are drawn evenly. */
  value(x: number, y: number): number;
}

const TURN = 2 * Math.PI;
const each = <T>(count: number, make: (i: number) => T) => Array.from({ length: count }, (_, i) => make(i));
const polar = (radius: number, turns: number): Point => [
  radius * Math.cos(TURN * turns),
  radius * Math.sin(TURN * turns),
];
const piece = (label: number, curve: Piece["curve"], blur: number, weight = 1): Piece => ({
  label,
  weight,
  curve,
  blur: [blur, blur],
});
const cloud = (label: number, classes: number, radius: number, blur: number, weight = 1) =>
  piece(label, () => polar(radius, 0.58 - label / classes), blur, weight);

function board(side: number, classes: number, noise: number): Piece[] {
  const size = 5.4 / side;
  return each(side * side, (i) => {
    const [col, row] = [i % side, Math.floor(i / side)];
    const centre: Point = [(col + 0.5) * size - 2.7, (row + 0.5) * size - 2.7];
    return {
      ...piece((col + row * Math.ceil(classes / 2)) % classes, () => centre, noise * size * 0.4),
      box: [size, size],
    };
  });
}

export const CLASS_SHAPES: Record<string, ClassShape> = {
  moons: {
    noise: 0.45,
    classes: 2,
    pieces: (classes, noise) =>
      each(classes, (c) => {
        const [radius, side] = [5 / (classes + 1), c % 2 ? -1 : 1];
        const curve = (t: number): Point => {
          const [x, y] = polar(radius, t / 2);
          return [x + radius * (c - (classes - 1) / 2), side * (1.25 * y - 0.3 * radius)];
        };
        return piece(c, curve, 0.65 * radius * noise);
      }),
  },
  blobs: {
    noise: 0.35,
    classes: 3,
    pieces: (classes, noise) =>
      each(classes, (c) => cloud(c, classes, 1.7, (0.2 + 1.2 * noise) * Math.min(1, 4 / classes))),
  },
  circles: {
    noise: 0.3,
    classes: 2,
    pieces: (classes, noise) =>
      each(classes, (c) => piece(c, (t) => polar((2.4 * (c + 0.7)) / (classes - 0.3), t), (2 * noise) / classes)),
  },
  xor: { noise: 0.15, classes: 2, pieces: (classes, noise) => board(Math.ceil(Math.sqrt(classes)), classes, noise) },
  spirals: {
    noise: 0.2,
    classes: 2,
    pieces: (classes, noise) =>
      each(classes, (c) => {
        const curve = (t: number) => polar(0.2 + 2.5 * t ** 0.7, (2.7 * t ** 0.7) / classes + c / classes);
        return piece(c, curve, 0.6 * noise);
      }),
  },
  checkerboard: { noise: 0.05, classes: 2, pieces: (classes, noise) => board(4, classes, noise) },
  overlap: {
    noise: 0.5,
    classes: 2,
    pieces: (classes, noise) =>
      each(classes, (c) => cloud(c, classes, 0.5 + 0.12 * classes, (0.3 + noise) * (c % 2 ? 0.75 : 1.25))),
  },
  imbalanced: {
    noise: 0.45,
    classes: 2,
    pieces: (classes, noise) =>
      each(classes, (c) =>
        c ? cloud(c, classes, 1.1, 0.2 + 0.8 * noise) : cloud(c, classes, 0.6, 0.4 + 1.2 * noise, 9),
      ),
  },
  outliers: {
    noise: 0.3,
    classes: 2,
    pieces: (classes, noise) =>
      each(classes, (c): Piece[] => [
        cloud(c, classes, 1.4, 0.3 + 0.8 * noise),
        { ...piece(c, () => [0, 0], 0.05, 0.05 + 0.4 * noise), box: [5.6, 5.6] },
      ]).flat(),
  },
  scales: {
    noise: 0.3,
    classes: 2,
    pieces: (classes, noise) =>
      each(classes, (c) => ({
        label: c,
        weight: 1,
        curve: (): Point => [500, (4.4 * (c + 0.5)) / classes - 2.2],
        blur: [150, (0.4 + 2.5 * noise) / classes],
      })),
  },
  mixture: {
    noise: 0.35,
    classes: 2,
    // Ten clouds to a class, scattered about a winding band.
    pieces: (classes, noise) =>
      each(10 * classes, (i) => {
        const [c, x] = [i % classes, (4.6 * i) / (10 * classes - 1) - 2.3];
        const y = (3 * (c + 0.5)) / classes - 1.5 + Math.sin(2 * x) + 0.5 * Math.sin(2.4 * i);
        return piece(c, () => [x, y], (0.1 + 2.4 * noise) / classes);
      }),
  },
};

const bump = (x: number, y: number) => Math.exp(-(x * x + y * y) / 2.2);

export const VALUE_SHAPES: Record<string, ValueShape> = {
  hills: { noise: 0.2, value: (x, y) => 0.5 + 0.42 * (bump(x - 1.2, y - 1) - bump(x + 1.2, y + 1)) },
  slope: { noise: 0.2, value: (x, y) => 1 / (1 + Math.exp(-0.7 * x - 0.4 * y)) },
  waves: { noise: 0.15, value: (x, y) => 0.5 + 0.4 * Math.sin(1.6 * x + Math.sin(y)) },
  ripple: { noise: 0.15, value: (x, y) => 0.5 + 0.4 * Math.cos(2.2 * Math.hypot(x, y)) },
  terraces: { noise: 0.15, value: (x, y) => 0.12 + (x > -0.8 ? 0.28 : 0) + (y > 0.4 ? 0.28 : 0) + (x > 1.5 ? 0.2 : 0) },
};
