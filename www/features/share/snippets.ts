/** The HTML that an author pastes into a page. */
export const SCENE_FILE = "boundary-lab-scene.json";

export interface Embed {
  /** The site's address. */
  site: URL;
  /** Undefined for a scene that needs a file. */
  fragment: string | undefined;
  /** Those that are undefined are left to their defaults. */
  options: { controls?: string; lang: string; theme?: string };
}

const escaped = (text: string) => text.replace(/[&"'<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);

const given = (values: Record<string, string | undefined>) =>
  Object.entries(values).filter((entry): entry is [string, string] => entry[1] !== undefined);

function tag(name: string, attributes: Record<string, string | undefined>): string {
  const written = given(attributes).map(([attribute, value]) => ` ${attribute}="${escaped(value)}"`);
  return `<${name}${written.join("")}></${name}>`;
}

export function scriptSnippet({ site, fragment, options }: Embed): string {
  const script = tag("script", { type: "module", src: new URL("boundary-lab.js", site).href });
  return `${script}\n${tag("boundary-lab", { ...options, ...(fragment ? { state: fragment } : { src: SCENE_FILE }) })}`;
}

/** `maxWidth` is a CSS length. */
export function iframeSnippet({ site, fragment, options }: Embed, title: string, height: number, maxWidth: string) {
  const url = new URL(site);
  for (const [name, value] of given(options)) url.searchParams.set(name, value);
  url.hash = fragment ?? "";
  const style = `display:block;margin:auto;box-sizing:border-box;width:100%;max-width:${maxWidth};border:1px solid #8884;border-radius:10px`;
  return tag("iframe", { title, height: String(height), loading: "lazy", allow: "fullscreen", style, src: url.href });
}
