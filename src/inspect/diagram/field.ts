/** Draws a slice of the field as a contour map. */
import { contours } from "d3-contour";
import { extentOf, roundNumber } from "../scale.ts";
import type { FieldSlice } from "../slice.ts";
import { type Attributes, element, type Markup, PALETTE, rounded } from "./svg.ts";

/** Stands in for a distance that is not a number. */
const NOWHERE = 1e30;
const OUTER_LEVELS = 14;
const INNER_LEVELS = 6;
/** A corner that is less than this many cells off the line between its neighbours is left out. */
const FLATNESS = 0.02;

function pathOf(ring: readonly number[][]): string {
  const kept = [ring[0]];
  for (let i = 1; i < ring.length - 1; i++) {
    const [[ax, ay], [bx, by], [cx, cy]] = [kept[kept.length - 1], ring[i], ring[i + 1]];
    const offLine = Math.abs((bx - ax) * (cy - ay) - (by - ay) * (cx - ax)) / Math.hypot(cx - ax, cy - ay);
    if (!(offLine * Math.hypot(bx - ax, by - ay) < FLATNESS)) kept.push(ring[i]);
  }
  return `M${kept.map(([x, y]) => `${rounded(x)} ${rounded(y)}`).join(" ")}Z`;
}

function draw(slice: FieldSlice): Markup {
  const { columns, rows, cell, distances } = slice;
  // A contour bounds what lies above its level, so the field is turned over.
  const depths = distances.map((distance) => (Number.isFinite(distance) ? -distance : -NOWHERE));
  const generator = contours().size([columns, rows]);
  const within = (distance: number): string =>
    generator.contour(depths, -distance).coordinates.flat().map(pathOf).join("");
  const [least, most] = extentOf(depths.map((depth) => -depth));
  const spacing = roundNumber(Math.min((columns * cell) / 30, Math.max(most, -least, cell) / 8));
  const levels = (count: number, sign: number): number[] =>
    Array.from({ length: count }, (_, i) => sign * (i + 1) * spacing).filter((level) => level > least && level < most);
  const path = (distance: number, attributes: Attributes = {}): Markup =>
    element("path", { d: within(distance), "vector-effect": "non-scaling-stroke", ...attributes });
  // A field with no inside, as of a fractal or a thin shell, only comes near zero.
  const surface = least < -cell ? 0 : 0.6 * cell;
  return element(
    "g",
    { "fill-rule": "evenodd", "stroke-linejoin": "round" },
    element(
      "g",
      { fill: PALETTE.field, "fill-opacity": 0.04, stroke: PALETTE.field, "stroke-opacity": 0.22 },
      levels(OUTER_LEVELS, 1).map((level) => path(level)),
    ),
    path(surface, { fill: PALETTE.solid, stroke: PALETTE.edge, "stroke-width": 1.6 }),
    element(
      "g",
      { fill: "#4a1208", "fill-opacity": 0.13, stroke: PALETTE.edge, "stroke-opacity": 0.14 },
      levels(INNER_LEVELS, -1).map((level) => path(level)),
    ),
  );
}

/** A step slider draws the same slice many times. */
const drawn = new WeakMap<FieldSlice, Markup>();

/** In units of cells, from the top left. */
export function drawField(slice: FieldSlice): Markup {
  const markup = drawn.get(slice) ?? draw(slice);
  drawn.set(slice, markup);
  return markup;
}
