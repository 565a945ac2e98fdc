/** The light that comes from all around: skies and ambient lights. */
import type { Builder } from "../../ir/builder.ts";
import type { Expr } from "../../ir/expr.ts";
import { VEC3 } from "../../ir/types.ts";
import type { Linker } from "../field/linker.ts";
import type { Light } from "../lights.ts";
import type { Scene } from "../scene.ts";

type Sky = Extract<Light, { kind: "sky" }>;

const colorsOf = (linker: Linker, b: Builder, { zenith, horizon, ground }: Sky): Expr[] =>
  [zenith, horizon, ground].map((color) => linker.value(b, ...color));

/** `sharpness` is how fast the horizon gives way to the colours above and below. */
function gradient([above, horizon, below]: readonly Expr[], height: Expr, sharpness: number): Expr {
  const rise = height.abs().mul(sharpness).named("rise");
  return horizon.mix(height.gt(0).select(above, below), rise.div(rise.add(1)).mul(1 + 1 / sharpness));
}

/** What a surface gathers from around a direction: sharply at a roughness of 0, and from a hemisphere at 1. */
export function surroundings(linker: Linker, { lights }: Scene, direction: Expr, roughness: Expr | 1): Expr {
  const b = direction.builder;
  const gathered = (sky: Sky): Expr => {
    const [zenith, horizon, ground] = colorsOf(linker, b, sky);
    const diffuse = ground
      .mix(zenith.mix(horizon, 0.35), direction.y.mul(0.5).add(0.5))
      .mul(linker.value(b, sky.intensity));
    return roughness === 1 ? diffuse : gradient([zenith, horizon, ground], direction.y, 4).mix(diffuse, roughness);
  };
  const parts = lights.flatMap((light) =>
    light.kind === "sky" ? gathered(light) : light.kind === "ambient" ? linker.value(b, ...light.color) : [],
  );
  return parts.length > 0 ? parts.reduce((sum, part) => sum.add(part)) : b.constant(VEC3, 0);
}

/** What a ray sees if it meets nothing. */
export function background(linker: Linker, scene: Scene, direction: Expr): Expr {
  const sky = scene.lights.find((light) => light.kind === "sky");
  if (scene.background || !sky) return linker.value(direction.builder, ...(scene.background ?? [0, 0, 0]));
  const [zenith, horizon] = colorsOf(linker, direction.builder, sky);
  // A ground fades into the horizon. Without one, a deeper sky below sets off the shape.
  return gradient([zenith, horizon, scene.parts.planes.length > 0 ? horizon : zenith.mul(0.3)], direction.y, 2.5);
}
