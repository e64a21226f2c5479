/** An element's box as shapes: its background, its borders, and the rings that stand in for borders. */
import { type Gradient, grown, hex, type Ink, inkOf, type Path, pathData, type Rect, rectData } from "./drawing.ts";

/** A gradient is written with this many even steps. */
const STEPS = 20;
const SIDES = ["Top", "Right", "Bottom", "Left"] as const;

/** The items of a computed list, parted at the separators that are outside brackets. */
function items(list: string, separator: string): string[] {
  const found = [""];
  let depth = 0;
  for (const letter of list) {
    depth += Number(letter === "(") - Number(letter === ")");
    if (letter === separator && depth === 0) found.push("");
    else found[found.length - 1] += letter;
  }
  return found.map((item) => item.trim()).filter(Boolean);
}

/** A computed length, such as `calc(45% - 4px)`, where 100% is `whole`. */
function lengthOf(text: string, whole: number): number {
  const terms = [...text.replaceAll(" ", "").matchAll(/(-?[\d.]+(?:e[+-]?\d+)?)(%|px)/g)];
  return terms.reduce((sum, [, size, unit]) => sum + Number(size) * (unit === "%" ? whole / 100 : 1), 0);
}

export const radiiOf = (style: CSSStyleDeclaration, { width }: Rect): number[] =>
  (["TopLeft", "TopRight", "BottomRight", "BottomLeft"] as const).map((corner) =>
    lengthOf(style[`border${corner}Radius`], width),
  );

/** As CSS mixes colours, so that `transparent` lends none of its black. */
function mixed(from: Ink, to: Ink, share: number): Ink {
  const [a, b] = [from.opacity * (1 - share), to.opacity * share];
  const channel = ({ colour }: Ink, at: number) => Number.parseInt(colour.slice(at, at + 2), 16);
  const channels = [1, 3, 5].map((at) => (channel(from, at) * a + channel(to, at) * b) / (a + b || 1));
  return { colour: hex(channels), opacity: a + b };
}

/** A gradient that names a direction runs to the right. One that does not is a flat tint: see `styles/tint.ts`. */
function gradientOf(image: string, { left, width }: Rect): Ink | Gradient {
  const parts = items(image.slice(image.indexOf("(") + 1, -1), ",");
  const isFlat = !/^(to |[\d.]+deg)/.test(parts[0]);
  const stops = parts.slice(isFlat ? 0 : 1).map((stop, i, all) => {
    const [colour, place] = items(stop, " ");
    return { ink: inkOf(colour), place: place ? lengthOf(place, width) / width : i / (all.length - 1) };
  });
  const at = (place: number): Ink => {
    const next = stops.findIndex((stop) => stop.place > place);
    if (next <= 0) return stops[next < 0 ? stops.length - 1 : 0].ink;
    const [from, to] = [stops[next - 1], stops[next]];
    return mixed(from.ink, to.ink, (place - from.place) / (to.place - from.place));
  };
  if (isFlat) return at(0.5);
  return { left, right: left + width, stops: Array.from({ length: STEPS + 1 }, (_, i) => at(i / STEPS)) };
}

/** Where the background's image lies. */
function imageArea(style: CSSStyleDeclaration, box: Rect): Rect {
  const sizes = items(style.backgroundSize, " ");
  const [width, height] = [box.width, box.height].map((whole, axis) =>
    /\d/.test(sizes[axis] ?? "") ? lengthOf(sizes[axis], whole) : whole,
  );
  const offset = (position: string, room: number) =>
    /^(right|bottom)/.test(position) ? room - lengthOf(position, room) : lengthOf(position, room);
  const left = box.left + offset(style.backgroundPositionX, box.width - width);
  return { left, top: box.top + offset(style.backgroundPositionY, box.height - height), width, height };
}

function backgrounds(style: CSSStyleDeclaration, box: Rect, radii: number[]): Path[] {
  const colour = inkOf(style.backgroundColor);
  const paths: Path[] = colour.opacity > 0 ? [{ kind: "path", data: rectData(box, radii), fill: colour }] : [];
  if (!style.backgroundImage.startsWith("linear-gradient(")) return paths;
  const area = imageArea(style, box);
  if (area.width <= 0) return paths;
  return [...paths, { kind: "path", data: rectData(area, radii), fill: gradientOf(style.backgroundImage, area) }];
}

/** A line of this width that lies `outset` beyond the box's edge. */
const ring = (box: Rect, radii: number[], outset: number) =>
  rectData(
    grown(box, outset),
    radii.map((radius) => radius && radius + outset),
  );

/** Only the shadows that have no blur or offset. */
function rings({ boxShadow }: CSSStyleDeclaration, box: Rect, radii: number[]): Path[] {
  return items(boxShadow, ",")
    .reverse()
    .flatMap((shadow): Path[] => {
      const [colour, x, y, blur, spread, inset] = items(shadow, " ");
      const width = Number.parseFloat(spread);
      if (![x, y, blur].every((length) => length === "0px") || !width) return [];
      return [
        { kind: "path", data: ring(box, radii, (inset ? -width : width) / 2), stroke: { ...inkOf(colour), width } },
      ];
    });
}

function borders(style: CSSStyleDeclaration, box: Rect, radii: number[]): Path[] {
  const strokes = SIDES.map((side) => {
    const width = Number.parseFloat(style[`border${side}Width`]);
    const dash = { dashed: [3 * width, 2 * width], dotted: [width, width] }[style[`border${side}Style`]];
    return { ...inkOf(style[`border${side}Color`]), width, dash };
  });
  const [first] = strokes;
  const paths = strokes.every((stroke) => stroke.width === first.width && stroke.colour === first.colour)
    ? [{ data: ring(box, radii, -first.width / 2), stroke: first }]
    : strokes.map((stroke, side) => {
        const { left, top, width, height } = grown(box, -stroke.width / 2);
        const data =
          side % 2
            ? pathData`M${side === 1 ? left + width : left} ${box.top}v${box.height}`
            : pathData`M${box.left} ${side === 2 ? top + height : top}h${box.width}`;
        return { data, stroke };
      });
  return paths.flatMap((path) => (path.stroke.width * path.stroke.opacity > 0 ? { kind: "path", ...path } : []));
}

export function boxMarks(style: CSSStyleDeclaration, box: Rect): Path[] {
  if (box.width === 0 || box.height === 0) return [];
  const radii = radiiOf(style, box);
  return [rings, backgrounds, borders].flatMap((part) => part(style, box, radii));
}
