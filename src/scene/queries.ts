/** A scene's field as plain functions, for whatever needs no picture: calls from JavaScript, slices and meshes. */
import { defineFunction } from "../ir/builder.ts";
import type { IrFunction } from "../ir/nodes.ts";
import { FLOAT, VEC3, VEC4 } from "../ir/types.ts";
import type { Fields } from "./field/fields.ts";
import { foldOf } from "./forms/fold.ts";
import type { Form } from "./forms/form.ts";
import { Sampling } from "./forms/sampling.ts";
import type { Scalar } from "./formula/formula.ts";
import { defineTrace, gradientOf, structOf, surfaceBandOf, toleranceAt } from "./picture/trace.ts";
import { regrouped } from "./regroup.ts";
import type { Scene } from "./scene.ts";
import { Shape } from "./shape.ts";

/** `float distance(vec3 p)`, which never overstates. It is exact below `band`, and without a finite one nothing is pruned. */
export const defineDistance = (scene: Scene, fields: Fields, band: Scalar = Infinity): IrFunction =>
  fields.define(regrouped(scene).form, { name: "sceneDistance", band });

/** `vec3 color(vec3 p)`: the linear base colour of the nearest surface. */
export function defineColor(scene: Scene, fields: Fields, band: Scalar = surfaceBandOf(scene)): IrFunction {
  const sampling = new Sampling(["color"], "Painted");
  const painted = fields.define(regrouped(scene).form, { name: "painted", band, sampling });
  return defineFunction("sceneColor", { p: VEC3 }, VEC3, (b, p) => b.call(painted, p).member("color"));
}

/** `vec3 normal(vec3 p)`, which is zero where the field is level. */
export function defineNormal(scene: Scene, fields: Fields): IrFunction {
  const distance = defineDistance(scene, fields);
  return defineFunction("sceneNormal", { p: VEC3 }, VEC3, (b, p) => {
    const gradient = gradientOf(b, distance, p, toleranceAt(scene, p.length()));
    return gradient.div(gradient.length().max(1e-20));
  });
}

/** `distance` is negative for a miss. */
const CAST = structOf("Cast", { distance: FLOAT, position: VEC3, normal: VEC3, leaf: FLOAT });

/** `Cast cast(vec3 origin, vec4 directionAndFar)` */
export function defineCast(scene: Scene, fields: Fields): IrFunction {
  const trace = defineTrace(regrouped(scene), fields);
  // Regrouping would lose track of whose each primitive is.
  const leafAt = fields.define(scene.form, {
    name: "leafAt",
    band: surfaceBandOf(scene),
    sampling: new Sampling(["leaf"], "Leaf"),
  });
  return defineFunction("cast", { origin: VEC3, ray: VEC4 }, CAST, (b, origin, ray) => {
    const hit = b.call(trace, origin, ray.swizzle("xyz").normalize(), ray.w, 1);
    const position = hit.member("position");
    const distance = hit.member("found").select(hit.member("distance"), -1);
    return b.construct(CAST, [distance, position, hit.member("normal"), b.call(leafAt, position).member("leaf")]);
  });
}

interface Parts {
  readonly forms: readonly Form[];
  /** The number of each one's first primitive. */
  readonly firstLeaves: readonly number[];
  readonly areOperands: boolean;
}

const knownParts = new WeakMap<Form, Parts>();

function partsOf(form: Form): Parts {
  let parts = knownParts.get(form);
  if (!parts) {
    const operands = foldOf(form)?.members.map((member) => member.form);
    const forms = operands ?? form.children;
    const firstLeaves = [0];
    for (const [i, { leaves }] of forms.entries()) firstLeaves.push(firstLeaves[i] + leaves);
    parts = { forms, firstLeaves, areOperands: operands !== undefined };
    knownParts.set(form, parts);
  }
  return parts;
}

/** The index of the part that holds a primitive, by bisection, since a union may have thousands. */
function holderOf({ forms, firstLeaves }: Parts, leaf: number): number {
  let [low, high] = [0, forms.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (firstLeaves[middle] <= leaf) low = middle;
    else high = middle;
  }
  return low;
}

/** The user's shapes that hold a primitive, from the outermost in, and the innermost that was joined to others. */
export function shapesAround(root: Form, leaf: number): { shape: Shape; path: Shape[] } {
  const path: Shape[] = [];
  let [rest, joined] = [leaf, 0];
  for (let form: Form | undefined = root; form; ) {
    if (form.owner instanceof Shape) path.push(form.owner);
    const parts = partsOf(form);
    const index = holderOf(parts, rest);
    rest -= parts.firstLeaves[index];
    form = parts.forms.at(index);
    if (parts.areOperands && (form?.owner ?? form?.children[0]?.owner) instanceof Shape) joined = path.length;
  }
  return { shape: path[joined], path };
}
