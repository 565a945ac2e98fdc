import type { Expr, Operand } from "../../ir/expr.ts";
import { FLOAT, type StructType, type Type, vectorOf } from "../../ir/types.ts";

/**
 * What a surface is made of, and the defaults. All are numbers, so any two materials can blend: `unlit`, `phong` and
 * `blinnPhong` are the shares of those models, and metallic-roughness has the rest.
 */
export const TRAITS = {
  color: [0.62, 0.6, 0.57],
  emission: [0, 0, 0],
  roughness: [0.45],
  metallic: [0],
  reflective: [0],
  transmission: [0],
  ior: [1.5],
  unlit: [0],
  phong: [0],
  blinnPhong: [0],
  specular: [0.5],
  shininess: [32],
  /** The number of the nearest primitive. */
  leaf: [0],
} as const satisfies Record<string, readonly number[]>;

export type TraitName = keyof typeof TRAITS;

const typeOf = (trait: TraitName): ReturnType<typeof vectorOf> => vectorOf("float", TRAITS[trait].length);

/** What a field gives at a point: a distance alone, or a struct of the distance and some traits. */
export class Sampling {
  readonly type: Type;
  readonly traits: readonly TraitName[];

  constructor(traits: readonly TraitName[] = [], name = "Surface") {
    const members = [{ name: "distance", type: FLOAT }, ...traits.map((name) => ({ name, type: typeOf(name) }))];
    this.type = traits.length === 0 ? FLOAT : ({ kind: "struct", name, members } satisfies StructType);
    this.traits = traits;
  }

  /** A sample with the default traits. */
  of(distance: Expr): Expr {
    return this.join(distance, (trait) => distance.builder.constant(typeOf(trait), ...TRAITS[trait]));
  }

  distanceOf(sample: Expr): Expr {
    return this.type === FLOAT ? sample : sample.member("distance");
  }

  /** The default, for a trait that is not carried. */
  traitOf(sample: Expr, trait: TraitName): Expr {
    return this.traits.includes(trait)
      ? sample.member(trait)
      : sample.builder.constant(typeOf(trait), ...TRAITS[trait]);
  }

  mapDistance(sample: Expr, change: (distance: Expr) => Expr): Expr {
    return this.join(change(this.distanceOf(sample)), (trait) => sample.member(trait));
  }

  /** `change` gives nothing for a trait that stays as it is. */
  mapTraits(sample: Expr, change: (trait: TraitName) => Expr | undefined): Expr {
    return this.join(this.distanceOf(sample), (trait) => change(trait) ?? sample.member(trait));
  }

  /** The traits of `a`, moved towards those of `b` by a share that is worked out only if there are any. */
  mix(a: Expr, b: Expr, distance: Expr, shareOf: () => Expr): Expr {
    if (this.type === FLOAT) return distance;
    const share = shareOf();
    return this.join(distance, (trait) => {
      const [from, to] = [a.member(trait), b.member(trait)];
      return trait === "leaf" ? share.gt(0.5).select(to, from) : from.mix(to, share);
    });
  }

  private join(distance: Expr, traitOf: (trait: TraitName) => Operand): Expr {
    return this.type === FLOAT
      ? distance
      : distance.builder.construct(this.type, [distance, ...this.traits.map(traitOf)]);
  }
}
