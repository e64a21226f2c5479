/** The HTML that an author pastes into a page. */
import type { Still } from "../feature.ts";

export const SCENE_FILE = "boundary-lab-scene.json";

/** The element's attributes. Those that are undefined are left to their defaults. */
export type Options = { figure?: string; controls?: string; lang: string; theme?: string };

export interface Embed {
  /** The site's address. */
  site: URL;
  /** Undefined for a scene that needs a file. */
  fragment: string | undefined;
  options: Options;
}

const escaped = (text: string) => text.replace(/[&"'<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);

const given = (values: Record<string, string | undefined>) =>
  Object.entries(values).filter((entry): entry is [string, string] => entry[1] !== undefined);

function opening(name: string, attributes: Record<string, string | undefined>): string {
  const written = given(attributes).map(([attribute, value]) => ` ${attribute}="${escaped(value)}"`);
  return `<${name}${written.join("")}>`;
}

const tag = (name: string, attributes: Record<string, string | undefined>, content = "") =>
  `${opening(name, attributes)}${content}</${name}>`;

/** The still picture shows wherever the script does not run, as in a feed. */
export function scriptSnippet({ site, fragment, options }: Embed, still?: Still): string {
  const script = tag("script", { type: "module", src: new URL("boundary-lab.js", site).href });
  const picture = still && opening("img", { ...still, style: "max-width:100%;height:auto" });
  const scene = fragment ? { state: fragment } : { src: SCENE_FILE };
  return `${script}\n${tag("boundary-lab", { ...options, ...scene }, picture)}`;
}

/** `maxWidth` is a CSS length. */
export function iframeSnippet({ site, fragment, options }: Embed, title: string, height: number, maxWidth: string) {
  const url = new URL(site);
  for (const [name, value] of given(options)) url.searchParams.set(name, value);
  url.hash = fragment ?? "";
  const style = `display:block;margin:auto;box-sizing:border-box;width:100%;max-width:${maxWidth};border:1px solid #8884;border-radius:10px`;
  return tag("iframe", { title, height: String(height), loading: "lazy", allow: "fullscreen", style, src: url.href });
}
