import { between, flag, oneOf, options, positive, size } from "./arguments.ts";
import { type Color, color } from "./color.ts";
import { createForm, type Form } from "./forms/form.ts";
import { TRAITS, type TraitName } from "./forms/sampling.ts";
import type { Scalar } from "./formula/formula.ts";
import { record, structureOf } from "./formula/routine.ts";
import { Vector } from "./formula/vector.ts";

/** A value, or a function that gives it at each point of the shape's own space. */
export type ByPosition<Value> = Value | ((p: Vector) => Value);

const MODELS = ["metallic-roughness", "phong", "blinn-phong", "unlit"] as const;

/** What is left out stays as it was. */
export interface Material {
  readonly model?: (typeof MODELS)[number];
  readonly color?: ByPosition<Color>;
  /** Light that the surface gives off. It lights nothing else. */
  readonly emission?: ByPosition<Color>;
  /** From 0, a mirror finish, to 1. */
  readonly roughness?: ByPosition<Scalar>;
  readonly metallic?: ByPosition<Scalar>;
  /** At 1 it is glass, tinted by its colour. */
  readonly transmission?: ByPosition<Scalar>;
  /** The index of refraction. */
  readonly ior?: ByPosition<Scalar>;
  /** Whether it mirrors other shapes, and not only the sky. Metal and glass always do. */
  readonly reflective?: boolean;
  /** The strength of a Phong or Blinn-Phong highlight. */
  readonly specular?: ByPosition<Scalar>;
  readonly shininess?: ByPosition<Scalar>;
}

const share = (what: string, given: unknown): Scalar[] => [between(what, given, 0, 1)];

const CHECKS = {
  color,
  emission: color,
  roughness: share,
  metallic: share,
  transmission: share,
  ior: (what, given) => [between(what, given, 1, 4)],
  reflective: (what, given) => [Number(flag(what, given))],
  specular: (what, given) => [size(what, given)],
  shininess: (what, given) => [positive(what, given)],
} satisfies Partial<Record<TraitName, (what: string, given: unknown) => Scalar[]>>;

const CHECKED = Object.keys(CHECKS) as (keyof typeof CHECKS)[];

export function paintEvenly(form: Form, trait: TraitName, value: readonly Scalar[]): Form {
  return createForm({
    kind: trait,
    numbers: value,
    children: [form],
    extent: form.extent,
    plane: form.spec.plane,
    isPaint: true,
    evenTrait: trait,
    paints: value.every((part, i) => part === TRAITS[trait][i]) ? [] : [trait],
    write: ({ b, sampling, child }, p, numbers) =>
      sampling.mapTraits(child(p), (each) => (each === trait ? b.vector(...numbers) : undefined)),
  });
}

function paintByPosition(form: Form, trait: TraitName, valueAt: (p: Vector) => Scalar[]): Form {
  const routine = record(3, (p) => valueAt(new Vector(p)));
  return createForm({
    kind: `${trait} ${structureOf(routine)}`,
    numbers: routine.captured,
    children: [form],
    extent: form.extent,
    plane: form.spec.plane,
    isPaint: true,
    paints: [trait],
    write: ({ b, sampling, child, run }, p, captured) =>
      sampling.mapTraits(child(p), (each) =>
        each === trait ? b.vector(...run(routine, [...p.parts(), ...captured])) : undefined,
      ),
  });
}

/** Glass is clear and a mirror is smooth, unless the shape has been told otherwise. */
function impliedBy({ transmission, metallic, reflective }: Material, { paints }: Form): Material {
  const roughness = transmission || reflective ? 0.06 : metallic ? 0.2 : undefined;
  return {
    color: transmission && !paints.includes("color") ? [1, 1, 1] : undefined,
    roughness: paints.includes("roughness") ? undefined : roughness,
  };
}

export function paint(form: Form, material: Material): Form {
  const implied = impliedBy(options("material", material, ["model", ...CHECKED]), form);
  let painted = form;
  if (material.model !== undefined) {
    const model = oneOf("The model", material.model, MODELS);
    painted = paintEvenly(painted, "unlit", [Number(model === "unlit")]);
    painted = paintEvenly(painted, "phong", [Number(model === "phong")]);
    painted = paintEvenly(painted, "blinnPhong", [Number(model === "blinn-phong")]);
  }
  for (const trait of CHECKED) {
    const given = material[trait] ?? implied[trait];
    const check = (value: unknown): Scalar[] => CHECKS[trait](`The ${trait}`, value);
    if (typeof given === "function") painted = paintByPosition(painted, trait, (p) => check(given(p)));
    else if (given !== undefined) painted = paintEvenly(painted, trait, check(given));
  }
  return painted;
}
