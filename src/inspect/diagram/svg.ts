/** SVG that is safe by construction: a string is always text, and only `element` makes markup. */
export interface Markup {
  readonly markup: string;
}

export type Child = Markup | string | false | undefined | readonly Child[];
export type Attributes = Readonly<Record<string, string | number | undefined>>;

/** XML cannot hold control characters or half a surrogate pair, even as entities. */
const escapeText = (text: string): string =>
  text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ").replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

export const rounded = (value: number): number => Math.round(100 * value) / 100;

function write(child: Child): string {
  if (!child) return "";
  if (typeof child === "string") return escapeText(child);
  return "markup" in child ? child.markup : child.map(write).join("");
}

export function element(name: string, attributes: Attributes, ...children: Child[]): Markup {
  const written = Object.entries(attributes).flatMap(([key, value]) =>
    value === undefined ? [] : ` ${key}="${typeof value === "number" ? rounded(value) : escapeText(value)}"`,
  );
  const inside = write(children);
  return { markup: `<${name}${written.join("")}${inside ? `>${inside}</${name}>` : "/>"}` };
}

export const PALETTE = {
  paper: "#0b101c",
  panel: "#0d1526",
  field: "#3f86d8",
  solid: "#e0763c",
  edge: "#ffd9b0",
  circle: "#9fdcff",
  focus: "#ffe27a",
  ink: "#eef3fb",
  faint: "#93a3bd",
  good: "#6fe3a5",
  bad: "#ff7b8a",
} as const;

export const label = (x: number, y: number, text: string, attributes: Attributes = {}): Markup =>
  element("text", { x, y, fill: PALETTE.faint, "font-size": 12, ...attributes }, text);
