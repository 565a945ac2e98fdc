/** The diagram of one march, as a standalone SVG. It is quick to draw again for another step. */
import * as messages from "../../diagnostics/messages/inspect.ts";
import { type Diagnosis, hexOf, type Inspection } from "../report.ts";
import type { FieldSlice } from "../slice.ts";
import { CHART_HEIGHT, drawChart } from "./chart.ts";
import { drawRay, heightOf } from "./ray.ts";
import { type Child, element, label, PALETTE } from "./svg.ts";

export interface DiagramOptions {
  /** In CSS pixels. 1000 by default. Text keeps its size, so give the width that it will be shown at. */
  readonly width?: number;
  /** Draws the march up to the step at this index, and picks that step out. */
  readonly step?: number;
  /** Leaves out the heading and the diagnoses, for a page that shows them itself. */
  readonly bare?: boolean;
}

const MARGIN = 20;
const LINE_HEIGHT = 19;
/** Of an average character of the notes' font. SVG does not wrap text by itself. */
const CHARACTER_WIDTH = 6.9;

function wrap(text: string, width: number): string[] {
  const most = Math.max(Math.floor(width / CHARACTER_WIDTH), 10);
  return Array.from(text.matchAll(new RegExp(`\\S.{0,${most - 1}}(?=\\s|$)|\\S{${most}}`, "gsu")), ([line]) => line);
}

/** Stacks parts from the top down. */
class Column {
  height: number;
  readonly parts: Child[] = [];
  private readonly left: number;

  constructor(margin: number) {
    this.left = this.height = margin;
  }

  add(height: number, ...children: Child[]): void {
    this.parts.push(element("g", { transform: `translate(${this.left} ${this.height})` }, children));
    this.height += height;
  }
}

function addNote(column: Column, width: number, { message, severity, location }: Diagnosis): void {
  const place = location ? `${location.file}:${location.line}: ` : "";
  const lines = wrap(`${place}${message}`, width - 16);
  const height = lines.length * LINE_HEIGHT;
  column.add(
    height + 12,
    element("rect", { y: 12, width: 3, height, rx: 1.5, fill: severity === "warning" ? PALETTE.bad : PALETTE.faint }),
    lines.map((line, i) => label(14, 26 + i * LINE_HEIGHT, line, { fill: PALETTE.ink, "font-size": 13 })),
  );
}

export function diagramOf(inspection: Inspection, slice: FieldSlice, options: DiagramOptions = {}): string {
  const { width = 1000, step, bare = false } = options;
  const march = inspection.marches[slice.march];
  const margin = bare ? 0 : MARGIN;
  const inner = width - 2 * margin;
  const title = `${messages.MARCH_NAMES[march.kind]} ${march.end.text}`;
  const column = new Column(margin);
  if (!bare) {
    const heading = messages.pixelHeading(...inspection.pixel, ...inspection.size, inspection.time);
    const color = hexOf(inspection.color);
    column.add(
      54,
      element("rect", { width: 38, height: 38, rx: 8, fill: color, stroke: PALETTE.faint, "stroke-opacity": 0.5 }),
      label(52, 16, title, { fill: PALETTE.ink, "font-size": 17, "font-weight": 600 }),
      label(52, 35, [heading, color, march.function && `${march.function}()`].filter(Boolean).join("  ·  "), {
        "font-size": 13,
      }),
    );
  }
  const height = heightOf(slice, inner);
  // An inner viewport clips without an id, which two diagrams in one page would share.
  column.add(
    height + 12,
    element(
      "svg",
      { width: inner, height, overflow: "hidden", "aria-hidden": "true" },
      drawRay(march, slice, inner, step),
    ),
  );
  column.add(CHART_HEIGHT, drawChart(march, inner - (bare ? 12 : 0), step));
  for (const diagnosis of bare ? [] : inspection.diagnoses) {
    if ((diagnosis.march ?? slice.march) === slice.march) addNote(column, inner, diagnosis);
  }
  const size = { width, height: column.height + margin };
  const root = {
    xmlns: "http://www.w3.org/2000/svg",
    viewBox: `0 0 ${size.width} ${size.height}`,
    role: "img",
    "font-family": "Inter, system-ui, sans-serif",
  };
  return element(
    "svg",
    { ...root, ...size },
    element("title", {}, title),
    element("rect", { ...size, rx: bare ? 0 : 12, fill: PALETTE.paper }),
    column.parts,
  ).markup;
}
