/** An element's figure, and the settings that are named after it, as in `tune:c:gamma`. */
export function figureOf(host: Element): { name: string; settings: string[] } {
  const [name, ...settings] = (host.getAttribute("figure") ?? "plot").split(":");
  return { name, settings };
}
