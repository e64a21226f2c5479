/** A drawing as the text of a standalone SVG, in the part of version 1.1 that every program reads. */
import {
  type Drawing,
  type Gradient,
  type Ink,
  type Mark,
  type Matrix,
  rectData,
  rounded,
  type Stroke,
} from "./drawing.ts";

type Attributes = Record<string, string | number | undefined | false>;

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** XML has no way to write control characters or half of a surrogate pair. */
const escaped = (text: string) =>
  text.replace(/[&<>"]/g, (sign) => ENTITIES[sign]).replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ");

function tag(name: string, attributes: Attributes, content = ""): string {
  const written = Object.entries(attributes).map(([key, value]) =>
    value === undefined || value === false
      ? ""
      : ` ${key}="${typeof value === "number" ? rounded(value) : escaped(value)}"`,
  );
  return `<${name}${written.join("")}${content ? `>${content}</${name}>` : "/>"}`;
}

function transformOf([a, b, c, d, e, f]: Matrix = [1, 0, 0, 1, 0, 0]): string | undefined {
  const linear = [a, b, c, d].map((value) => Number(value.toFixed(6))).join(" ");
  const shift = `${rounded(e)} ${rounded(f)}`;
  if (linear !== "1 0 0 1") return `matrix(${linear} ${shift})`;
  return shift === "0 0" ? undefined : `translate(${shift})`;
}

const inked = (name: string, { colour, opacity }: Ink): Attributes => ({
  [name]: colour,
  [`${name}-opacity`]: opacity < 1 && opacity,
});

const stroked = (stroke: Stroke): Attributes => ({
  ...inked("stroke", stroke),
  "stroke-width": stroke.width,
  "stroke-dasharray": stroke.dash?.map(rounded).join(" ") || undefined,
  "stroke-linecap": stroke.cap !== "butt" && stroke.cap,
  "stroke-linejoin": stroke.join !== "miter" && stroke.join,
});

/** Several figures may be pasted into one page, where their ids must not collide. */
function digest(text: string): string {
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 16777619) ^ (hash >>> 15);
  return (hash >>> 0).toString(36);
}

class Writer {
  readonly definitions = new Map<string, string>();
  readonly #copied = new Map<readonly Mark[], string>();
  /** The first text's, which the others need not repeat. */
  family: string | undefined;

  marks(marks: readonly Mark[]): string {
    return marks.map((mark) => this.#mark(mark)).join("\n");
  }

  #define(name: string, attributes: Attributes, content: string): string {
    const id = `${name[0]}${digest(tag(name, attributes, content))}`;
    this.definitions.set(id, tag(name, { id, ...attributes }, content));
    return `#${id}`;
  }

  #fill(fill: Ink | Gradient | undefined): Attributes {
    if (!fill) return { fill: "none" };
    if ("colour" in fill) return inked("fill", fill);
    const stops = fill.stops.map(({ colour, opacity }, i, { length }) =>
      tag("stop", { offset: i / (length - 1), "stop-color": colour, "stop-opacity": opacity < 1 && opacity }),
    );
    const span = { gradientUnits: "userSpaceOnUse", x1: fill.left, x2: fill.right };
    return { fill: `url(${this.#define("linearGradient", span, stops.join(""))})` };
  }

  #mark(mark: Mark): string {
    const transform = transformOf(mark.transform);
    switch (mark.kind) {
      case "path":
        return tag("path", {
          ...this.#fill(mark.fill),
          ...(mark.stroke && stroked(mark.stroke)),
          transform,
          d: mark.data,
        });
      case "text": {
        const { x, y, anchor, font } = mark;
        this.family ??= font.family;
        const face = {
          "font-family": font.family !== this.family && font.family,
          "font-size": font.size,
          "font-weight": font.weight === "bold" || Number(font.weight) >= 600 ? "bold" : undefined,
          "font-style": font.isItalic && "italic",
        };
        const place = { x, y, "text-anchor": anchor !== "start" && anchor, transform };
        return tag("text", { ...place, ...face, ...inked("fill", mark.fill) }, escaped(mark.text));
      }
      case "group": {
        const clip = mark.clip && `url(${this.#define("clipPath", {}, tag("path", { d: mark.clip }))})`;
        const attributes = { class: mark.name || undefined, transform, "clip-path": clip, opacity: mark.opacity };
        const content = this.marks(mark.marks);
        return content && Object.values(attributes).some(Boolean) ? tag("g", attributes, `\n${content}\n`) : content;
      }
      case "copy": {
        const id = this.#copied.get(mark.of) ?? this.#define("g", {}, this.marks(mark.of));
        this.#copied.set(mark.of, id);
        return tag("use", { "xlink:href": id, transform, opacity: mark.opacity < 1 && mark.opacity });
      }
    }
  }
}

export function svgOf({ frame, ground, marks, title, language }: Drawing): string {
  const { left, top, width, height } = frame;
  const writer = new Writer();
  const body = writer.marks([
    { kind: "path", data: rectData({ left: 0, top: 0, width, height }), fill: ground },
    { kind: "group", marks, transform: [1, 0, 0, 1, -left, -top] },
  ]);
  const root = {
    xmlns: "http://www.w3.org/2000/svg",
    "xmlns:xlink": "http://www.w3.org/1999/xlink",
    "xml:lang": language,
    width,
    height,
    viewBox: `0 0 ${rounded(width)} ${rounded(height)}`,
    role: "img",
    "font-family": writer.family,
  };
  const definitions = tag("defs", {}, [...writer.definitions.values()].join("\n"));
  return tag("svg", root, `\n${tag("title", {}, escaped(title))}\n${definitions}\n${body}\n`);
}
