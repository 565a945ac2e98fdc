/** A bar for the distance at each step. The last steps of a march are too small to see as circles, and show here. */
import * as messages from "../../diagnostics/messages/inspect.ts";
import type { March } from "../report.ts";
import { extentOf } from "../scale.ts";
import { colorOfEnd } from "./ray.ts";
import { type Child, element, label, PALETTE } from "./svg.ts";

export const CHART_HEIGHT = 96;
const PLOT = { left: 46, top: 22, height: 56 };
const WIDEST_BAR = 40;
const MOST_DECADES = 8;

export function drawChart(march: March, width: number, focus?: number): Child {
  const { steps } = march;
  const powers = steps.map(({ distance }) => Math.log10(Math.abs(distance)));
  const finite = powers.filter(Number.isFinite);
  const [least, most] = extentOf(finite.length > 0 ? finite : [0]);
  const low = Math.floor(least - 0.1);
  const high = Math.min(Math.ceil(most), low + MOST_DECADES);
  const pitch = Math.min((width - PLOT.left) / steps.length, WIDEST_BAR);
  const bottom = PLOT.top + PLOT.height;
  const bars = steps.map(({ distance, t }, i) => {
    const share = Number.isNaN(distance) ? 1 : Math.min((powers[i] - low) / (high - low), 1);
    const height = Math.max(share * PLOT.height, 1.5);
    const usual = !(distance >= 0) ? PALETTE.bad : i === steps.length - 1 ? colorOfEnd(march) : PALETTE.field;
    const place = { x: PLOT.left + i * pitch, y: bottom - height, width: pitch > 3 ? pitch * 0.78 : pitch, height };
    return element(
      "rect",
      {
        ...place,
        rx: pitch > 6 ? 1.5 : undefined,
        fill: i === focus ? PALETTE.focus : usual,
        opacity: i > (focus ?? i) ? 0.35 : undefined,
      },
      element("title", {}, messages.stepCaption(i + 1, t, distance)),
    );
  });
  const tick = (power: number, y: number): Child => [
    label(PLOT.left - 8, y + 4, messages.figure(10 ** power), { "text-anchor": "end", "font-size": 10 }),
    element("path", { d: `M${PLOT.left} ${y}H${width}`, stroke: PALETTE.faint, "stroke-opacity": 0.2 }),
  ];
  const stepLabel = (i: number): Child =>
    label(PLOT.left + (i + 0.39) * pitch, bottom + 14, `${i + 1}`, {
      "text-anchor": pitch < 12 && i > 0 ? "end" : "middle",
      "font-size": 10,
    });
  return [
    label(PLOT.left, 12, messages.distanceChart(), { "font-size": 11 }),
    tick(high, PLOT.top),
    tick(low, bottom),
    bars,
    [...new Set([0, steps.length - 1])].map(stepLabel),
  ];
}
