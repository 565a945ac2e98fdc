/** From linear light to what is stored. */
import { VEC3 } from "../../ir/types.ts";
import { greatest, oneLess, shared } from "../forms/functions.ts";

/** Colours up to here are left as they are. */
const KNEE = 0.7;

/** Squeezes the brightest channel under 1, keeping the hue, and lets very bright light bleach towards white. */
export const toneMapped = shared(
  "toneMapped",
  { color: VEC3 },
  (b, color) => {
    const peak = greatest(color).max(KNEE).named("peak");
    const squeezed = oneLess(b.expr((1 - KNEE) ** 2).div(peak.add(1 - 2 * KNEE))).named("squeezed");
    const lost = peak.sub(squeezed).mul(0.2).named("lost");
    return color.mul(squeezed.div(peak)).mix(squeezed, lost.div(lost.add(1)));
  },
  VEC3,
);

export const encodedSrgb = shared(
  "encodedSrgb",
  { color: VEC3 },
  (_, color) =>
    color.lt(0.0031308).select(
      color.mul(12.92),
      color
        .max(0.0031308)
        .pow(1 / 2.4)
        .mul(1.055)
        .sub(0.055),
    ),
  VEC3,
);
