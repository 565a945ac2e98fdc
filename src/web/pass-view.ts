/** One pass's image in place of the picture. */
import type { EntryPoint, Texture, Variable } from "../ir/nodes.ts";
import { VEC2 } from "../ir/types.ts";
import { EXPOSURE, opaque, pixelEntry } from "../render/look.ts";
import { texelOf } from "./darkroom.ts";

export const PASS: Texture = { ...EXPOSURE, name: "marchlightPass" };
export const SIZE: Variable = { name: "marchlightSize", type: VEC2, space: "uniform" };

/** Shows a buffer as it is, and a cube as a panorama. */
export const passEntry = (dimension: Texture["dimension"]): EntryPoint =>
  pixelEntry("pass", (b, at) => {
    if (dimension === "2d") return opaque(texelOf(PASS, at));
    const angles = at.div(b.ref(SIZE).get()).sub(0.5).mul(Math.PI);
    const [turn, radius] = [angles.x.mul(2), angles.y.cos()];
    const direction = b.vector(turn.sin().mul(radius), angles.y.sin(), turn.cos().mul(radius).neg());
    return opaque(b.sample({ ...PASS, dimension }, "level", [direction, 0]));
  });
