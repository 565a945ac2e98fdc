import { defineFunction } from "../../ir/builder.ts";
import type { Expr, Ref } from "../../ir/expr.ts";
import type { IrFunction } from "../../ir/nodes.ts";
import { FLOAT, VEC3 } from "../../ir/types.ts";
import type { Fields } from "../field/fields.ts";
import { greatest } from "../forms/functions.ts";
import type { Scene } from "../scene.ts";
import { background, surroundings } from "./environment.ts";
import { defineShade } from "./shade.ts";
import { defineTrace, HIT, structOf, toleranceAt } from "./trace.ts";

/** What a view ray finds: its first hit, and the linear light that comes back from there. */
const SIGHT = structOf("Sight", { hit: HIT, color: VEC3 });

/** A path that carries less than this is not followed. */
const FAINT = 0.02;

/** A ray and its reflections and refractions, one leg at a time. */
interface Path {
  readonly origin: Ref;
  readonly direction: Ref;
  /** How much of what it finds will reach the eye. */
  readonly share: Ref;
  /** 1 in the open, and -1 inside glass. */
  readonly side: Ref;
  readonly travelled: Ref;
  gather(light: Expr): void;
}

/** Where a path goes from a hit, with what share of its light, and which way it must step to leave the surface. */
interface Turn {
  readonly next: Expr;
  readonly carried: Expr;
  readonly lift: Expr;
}

/** Passes through the surface in place of `reflection`, where that carries more light. */
function throughGlass({ direction, side, gather }: Path, shading: Expr, isOutside: Expr, reflection: Turn): Turn {
  const b = shading.builder;
  const [transmitted, ior, normal] = [shading.member("transmitted"), shading.member("ior"), reflection.lift];
  const ratio = isOutside.select(b.expr(1).div(ior), ior);
  const refracted = direction.get().refract(normal, ratio).named("refracted");
  const isClear = greatest(transmitted).gt(greatest(reflection.carried)).named("isClear");
  const passes = isClear.and(refracted.dot(refracted).gt(0)).named("passes");
  // An opaque thing that is sunk in the glass shows its own colour.
  b.if(isOutside.or(isClear).not(), () => gather(shading.member("color")));
  side.set(passes.select(side.get().neg(), side.get()));
  return {
    next: passes.select(refracted, reflection.next),
    carried: passes.select(transmitted, isClear.select(b.constant(VEC3, 1), reflection.carried)),
    lift: passes.select(normal.neg(), normal),
  };
}

const hasGlass = ({ form }: Scene): boolean => form.paints.includes("transmission");

/** Takes in the light of a hit, and starts the next leg. */
function bounceOff(scene: Scene, path: Path, hit: Expr, shading: Expr): void {
  const { origin, direction, share, side, travelled } = path;
  const isOutside = side.get().gt(0).named("isOutside");
  hit.builder.if(isOutside, () => path.gather(shading.member("color")));
  const normal = hit.member("normal").mul(side.get()).named("normal");
  const reflection = { next: direction.get().reflect(normal), carried: shading.member("reflected"), lift: normal };
  const { next, carried, lift } = hasGlass(scene) ? throughGlass(path, shading, isOutside, reflection) : reflection;
  travelled.set(travelled.get().add(hit.member("distance")));
  const clearance = toleranceAt(scene, travelled.get()).mul(3).div(hit.member("slope"));
  origin.set(lift.mul(clearance).add(hit.member("position")));
  direction.set(next);
  share.set(share.get().mul(carried));
}

/** `Sight look(vec3 origin, vec3 direction, float far)`. One loop follows the path, so its code stands once. */
export function defineLook(scene: Scene, fields: Fields): IrFunction {
  const { linker } = fields;
  const [trace, shade] = [defineTrace(scene, fields), defineShade(scene, fields)];

  return defineFunction("look", { origin: VEC3, direction: VEC3, far: FLOAT }, SIGHT, (b, start, heading, far) => {
    const sight = b.declare("sight", SIGHT);
    const color = sight.member("color");
    if (scene.reflections === 0) {
      const hit = b.call(trace, start, heading, far, 1).named("hit");
      sight.member("hit").set(hit);
      b.if(hit.member("found"), () => color.set(b.call(shade, hit, heading).member("color")));
      return sight.get();
    }

    const path: Path = {
      origin: b.variable("rayOrigin", start),
      direction: b.variable("rayDirection", heading),
      share: b.variable("share", b.constant(VEC3, 1)),
      side: b.variable("side", 1),
      travelled: b.variable("travelled", 0),
      gather: (light) => color.set(light.mul(path.share.get()).add(color.get())),
    };
    const { origin, direction, share, side } = path;
    const followLeg = (bounce: Expr): void => {
      const hit = b.call(trace, origin.get(), direction.get(), far, hasGlass(scene) ? side.get() : 1).named("hit");
      b.if(bounce.eq(0), () => sight.member("hit").set(hit));
      b.if(hit.member("found").not(), () => b.break());
      bounceOff(scene, path, hit, b.call(shade, hit, direction.get()).named("shading"));
      b.if(greatest(share.get()).lt(FAINT), () => b.break());
    };
    b.range(0, scene.reflections + 1, followLeg, "bounce");
    const [hasSky, away] = [scene.lights.some((light) => light.kind === "sky"), direction.get()];
    path.gather(hasSky ? surroundings(linker, scene, away, b.expr(0)) : background(linker, scene, away));
    return sight.get();
  });
}
