/** Draws a march over its slice: the ray, and the circle that each step found empty. */

import * as messages from "../../diagnostics/messages/inspect.ts";
import { dot, subtract, type Vec3 } from "../../ir/vec3.ts";
import type { March, MarchStep } from "../report.ts";
import { roundNumber } from "../scale.ts";
import type { FieldSlice } from "../slice.ts";
import { drawField } from "./field.ts";
import { type Attributes, type Child, element, label, type Markup, PALETTE, rounded } from "./svg.ts";

/** Cells at each edge that are cropped, since contours close along the edge of the grid. */
const BORDER = 1.5;
const DIGIT_WIDTH = 8;

interface Point {
  readonly x: number;
  readonly y: number;
}

interface Dot extends MarchStep, Point {
  readonly index: number;
  readonly radius: number;
}

export const heightOf = ({ columns, rows }: FieldSlice, width: number): number =>
  Math.round((width * (rows - 2 * BORDER)) / (columns - 2 * BORDER));

export const colorOfEnd = ({ end }: March): string =>
  ({ hit: PALETTE.good, steps: PALETTE.bad, nan: PALETTE.bad, far: PALETTE.circle, other: PALETTE.circle })[end.reason];

/** An outline in the panel's colour keeps text readable over the contours. */
const HALO = {
  stroke: PALETTE.panel,
  "stroke-width": 3,
  "stroke-opacity": 0.7,
  "paint-order": "stroke",
  "stroke-linejoin": "round",
};

const caption = (x: number, y: number, text: string, attributes: Attributes = {}): Markup =>
  label(x, y, text, { fill: PALETTE.ink, ...attributes, ...HALO });

const titleOf = ({ index, t, distance }: Dot): string => messages.stepCaption(index + 1, t, distance);

function drawCircle(step: Dot, isFocus: boolean): Markup {
  const { x, y, radius, distance } = step;
  const color = isFocus ? PALETTE.focus : distance < 0 ? PALETTE.bad : PALETTE.circle;
  const style = isFocus
    ? { "fill-opacity": 0.13, "stroke-width": 1.8 }
    : { "fill-opacity": 0.03, "stroke-opacity": 0.75, "stroke-width": 1.2 };
  const dashes = distance < 0 ? "4 3" : undefined;
  return element(
    "circle",
    { cx: x, cy: y, r: radius, fill: color, stroke: color, "stroke-dasharray": dashes, ...style },
    element("title", {}, titleOf(step)),
  );
}

function drawNumbers(dots: readonly Dot[]): Markup[] {
  let lastX = -Infinity;
  return dots.flatMap(({ x, y, index }) => {
    if (Math.abs(x - lastX) < DIGIT_WIDTH * (`${index + 1}`.length + 2)) return [];
    lastX = x;
    return caption(x, y + 19, `${index + 1}`, { "text-anchor": "middle", "font-size": 11 });
  });
}

function drawScale(pixelsPerUnit: number, width: number, height: number): Child {
  const length = roundNumber(width / 12 / pixelsPerUnit);
  const [x, y] = [18, height - 18];
  return [
    element("path", { d: `M${x} ${y - 4}v4h${rounded(length * pixelsPerUnit)}v-4`, fill: "none", stroke: PALETTE.ink }),
    caption(x + length * pixelsPerUnit + 8, y + 1, messages.figure(length)),
  ];
}

/** The ray's line: dashed for all of it, and solid as far as it has been taken. */
function drawPath(all: readonly Point[], taken: readonly Point[], width: number, height: number): Markup {
  const nearby = (at: number, size: number): number => rounded(Math.min(Math.max(at, -size), 2 * size));
  const through = (points: readonly Point[]): string =>
    points.map(({ x, y }) => `${nearby(x, width)},${nearby(y, height)}`).join(" ");
  return element(
    "g",
    { fill: "none", stroke: PALETTE.ink, "stroke-linecap": "round" },
    element("polyline", { points: through(all), "stroke-opacity": 0.35, "stroke-dasharray": "2 5" }),
    element("polyline", { points: through(taken), "stroke-width": 1.6 }),
  );
}

const drawEnd = ({ x, y }: Point, fill: string, stroke: string): Markup =>
  element("circle", { cx: x, cy: y, r: 5.5, fill, stroke, "stroke-width": 2 });

/** Draws the steps up to the one at index `focus`, or all of them. */
export function drawRay(march: March, slice: FieldSlice, width: number, focus?: number): Child {
  const height = heightOf(slice, width);
  const perCell = width / (slice.columns - 2 * BORDER);
  const scale = perCell / slice.cell;
  const project = (position: Vec3): Point => {
    const offset = subtract(position, slice.origin);
    const x = (dot(offset, slice.along) - slice.left) * scale - BORDER * perCell;
    return { x, y: (slice.top - dot(offset, slice.up)) * scale - BORDER * perCell };
  };
  const dotOf = (step: MarchStep, index: number): Dot => {
    const radius = Math.abs(step.distance) * scale || 0;
    return { ...step, ...project(step.position), index, radius };
  };
  const start = project(slice.origin);
  const all = march.steps.map(dotOf).filter(({ x, y }) => Number.isFinite(x + y));
  const taken = all.filter(({ index }) => index <= (focus ?? Infinity));
  const dots = taken.filter(({ x, y }) => x >= 0 && x <= width && y >= 0 && y <= height);
  const beyond = taken.filter(({ x }) => x > width).length;
  const last = dots.find(({ index }) => index === (focus ?? march.steps.length - 1));
  const current = all.find(({ index }) => index === focus);
  const endColor = last?.index === march.steps.length - 1 ? colorOfEnd(march) : PALETTE.focus;
  return [
    element("rect", { width, height, fill: PALETTE.panel }),
    element("g", { transform: `scale(${perCell.toFixed(5)}) translate(${-BORDER} ${-BORDER})` }, drawField(slice)),
    dots
      .filter(({ radius }) => radius > 0.5 && radius < 100 * width)
      .map((each) => drawCircle(each, each.index === focus)),
    drawPath([start, ...all], taken, width, height),
    element(
      "g",
      { fill: PALETTE.ink },
      dots.map(({ x, y }) => element("circle", { cx: x, cy: y, r: 2.6 })),
    ),
    drawEnd(start, PALETTE.panel, PALETTE.ink),
    last && drawEnd(last, endColor, PALETTE.panel),
    drawNumbers(dots),
    beyond > 0 && caption(width - 14, height / 2 - 12, messages.stepsNotShown(beyond), { "text-anchor": "end" }),
    current && caption(18, 26, titleOf(current), { fill: PALETTE.focus, "font-size": 13 }),
    drawScale(scale, width, height),
  ];
}
