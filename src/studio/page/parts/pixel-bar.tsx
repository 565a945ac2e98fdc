import type { JSX } from "preact";
import { figures } from "../../../diagnostics/messages/inspect.ts";
import { hexOf } from "../../../inspect/report.ts";
import { inspectPixel, report } from "../model/inspection.ts";
import { NumberEntry } from "./widgets.tsx";

/** The inspected pixel's colour and place. */
export function PixelBar(): JSX.Element | null {
  if (!report.value) return null;
  const { pixel, color } = report.value.inspection;
  const [x, y] = pixel;
  return (
    <div class="pixel">
      <span class="swatch" style={{ background: hexOf(color) }} />
      <output aria-label="Colour" title={figures(color)}>
        {hexOf(color)}
      </output>
      <span>at</span>
      <NumberEntry label="Pixel's x" value={`${x}`} onEnter={(to) => inspectPixel(to, y)} />
      <NumberEntry label="Pixel's y" value={`${y}`} onEnter={(to) => inspectPixel(x, to)} />
    </div>
  );
}
