/** A shape in one of the page's own `<svg>` elements, with its styles written out. */
import { inkOf, type Mark, rounded } from "./drawing.ts";
import { Trail } from "./trail.ts";

function dataOf(shape: SVGGeometryElement): string {
  const trail = new Trail(shape.getAttribute("d") ?? "");
  const { x, y, width, height } = shape.getBBox();
  if (shape instanceof SVGCircleElement) trail.arc(x + width / 2, y + width / 2, width / 2, 0, 2 * Math.PI);
  if (shape instanceof SVGRectElement) trail.roundRect(x, y, width, height, shape.rx.baseVal.value);
  return trail.data;
}

/** Lines and curves in absolute coordinates, scaled and moved. Few programs know `non-scaling-stroke`. */
function stretched(data: string, { a, d, e, f }: DOMMatrix): string {
  return data.replace(/([MLCQHV])([^A-DF-Z]*)/g, (_, command: string, numbers: string) => {
    const isDown = (i: number) => command === "V" || (command !== "H" && i % 2 === 1);
    const values = numbers.trim().split(/[\s,]+/);
    return (
      command + values.map((value, i) => rounded(isDown(i) ? d * Number(value) + f : a * Number(value) + e)).join(" ")
    );
  });
}

export function shapeMark(shape: SVGGeometryElement, style: CSSStyleDeclaration): Mark {
  const { left, top } = (shape.ownerSVGElement as SVGSVGElement).getBoundingClientRect();
  const { a, b, c, d, e, f } = shape.getCTM() as DOMMatrix;
  const transform = [a, b, c, d, e + left, f + top] as const;
  const fill = style.fill === "none" ? undefined : inkOf(style.fill, Number(style.fillOpacity));
  const stroke =
    style.stroke === "none"
      ? undefined
      : {
          ...inkOf(style.stroke, Number(style.strokeOpacity)),
          width: Number.parseFloat(style.strokeWidth),
          dash: style.strokeDasharray.match(/[\d.]+/g)?.map(Number),
          cap: style.strokeLinecap as CanvasLineCap,
          join: style.strokeLinejoin as CanvasLineJoin,
        };
  return style.vectorEffect === "non-scaling-stroke"
    ? { kind: "path", data: stretched(dataOf(shape), new DOMMatrix([...transform])), fill, stroke }
    : { kind: "path", data: dataOf(shape), fill, stroke, transform };
}
