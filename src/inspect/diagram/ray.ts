/** Draws a march over its slice: the ray, and the circle that each step found empty. */

import * as messages from "../../diagnostics/messages/inspect.ts";
import { dot, subtract, type Vec3 } from "../../ir/vec3.ts";
import type { March, MarchStep } from "../report.ts";
import { roundNumber } from "../scale.ts";
import type { FieldSlice } from "../slice.ts";
import { drawField } from "./field.ts";
import { type Child, element, label, type Markup, PALETTE, rounded } from "./svg.ts";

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

function drawCircle({ x, y, radius, distance, index, t }: Dot, isFocus: boolean): Markup {
  const color = isFocus ? PALETTE.focus : distance < 0 ? PALETTE.bad : PALETTE.circle;
  const style = isFocus
    ? { "fill-opacity": 0.13, "stroke-width": 1.8 }
    : { "fill-opacity": 0.03, "stroke-opacity": 0.75, "stroke-width": 1.2 };
  const dashes = distance < 0 ? "4 3" : undefined;
  return element(
    "circle",
    { cx: x, cy: y, r: radius, fill: color, stroke: color, "stroke-dasharray": dashes, ...style },
    element("title", {}, messages.stepCaption(index + 1, t, distance)),
  );
}

function drawNumbers(dots: readonly Dot[]): Markup[] {
  let lastX = -Infinity;
  return dots.flatMap(({ x, y, index }) => {
    if (Math.abs(x - lastX) < DIGIT_WIDTH * (`${index + 1}`.length + 2)) return [];
    lastX = x;
    return label(x, y + 19, `${index + 1}`, { "text-anchor": "middle", fill: PALETTE.ink, "font-size": 11, ...HALO });
  });
}

function drawScale(pixelsPerUnit: number, width: number, height: number): Child {
  const length = roundNumber(width / 12 / pixelsPerUnit);
  const [x, y] = [18, height - 18];
  return [
    element("path", { d: `M${x} ${y - 4}v4h${rounded(length * pixelsPerUnit)}v-4`, fill: "none", stroke: PALETTE.ink }),
    label(x + length * pixelsPerUnit + 8, y + 1, messages.figure(length), { fill: PALETTE.ink, ...HALO }),
  ];
}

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
  const start = project(slice.origin);
  const all = march.steps
    .map(
      (step, index): Dot => ({
        ...step,
        ...project(step.position),
        index,
        radius: Math.abs(step.distance) * scale || 0,
      }),
    )
    .filter(({ x, y }) => Number.isFinite(x + y));
  const taken = all.filter(({ index }) => index <= (focus ?? Infinity));
  const dots = taken.filter(({ x, y }) => x >= 0 && x <= width && y >= 0 && y <= height);
  const lineThrough = (points: readonly Point[]): string =>
    points
      .map(
        ({ x, y }) =>
          `${rounded(Math.min(Math.max(x, -width), 2 * width))},${rounded(Math.min(Math.max(y, -height), 2 * height))}`,
      )
      .join(" ");
  const beyond = taken.filter(({ x }) => x > width).length;
  const last = dots.find(({ index }) => index === (focus ?? march.steps.length - 1));
  const current = focus === undefined ? undefined : march.steps[focus];
  const endColor = last?.index === march.steps.length - 1 ? colorOfEnd(march) : PALETTE.focus;
  return [
    element("rect", { width, height, fill: PALETTE.panel }),
    element("g", { transform: `scale(${perCell.toFixed(5)}) translate(${-BORDER} ${-BORDER})` }, drawField(slice)),
    dots
      .filter(({ radius }) => radius > 0.5 && radius < 100 * width)
      .map((each) => drawCircle(each, each.index === focus)),
    element(
      "g",
      { fill: "none", stroke: PALETTE.ink, "stroke-linecap": "round" },
      element("polyline", { points: lineThrough([start, ...all]), "stroke-opacity": 0.35, "stroke-dasharray": "2 5" }),
      element("polyline", { points: lineThrough(taken), "stroke-width": 1.6 }),
    ),
    element(
      "g",
      { fill: PALETTE.ink },
      dots.map(({ x, y }) => element("circle", { cx: x, cy: y, r: 2.6 })),
    ),
    element("circle", {
      cx: start.x,
      cy: start.y,
      r: 5.5,
      fill: PALETTE.panel,
      stroke: PALETTE.ink,
      "stroke-width": 2,
    }),
    last &&
      element("circle", { cx: last.x, cy: last.y, r: 5.5, fill: endColor, stroke: PALETTE.panel, "stroke-width": 2 }),
    drawNumbers(dots),
    beyond > 0 &&
      label(width - 14, height / 2 - 12, messages.stepsNotShown(beyond), {
        "text-anchor": "end",
        fill: PALETTE.ink,
        ...HALO,
      }),
    current &&
      label(18, 26, messages.stepCaption((focus ?? 0) + 1, current.t, current.distance), {
        fill: PALETTE.focus,
        "font-size": 13,
        ...HALO,
      }),
    drawScale(scale, width, height),
  ];
}
