import { defineFunction } from "../../ir/builder.ts";
import type { Expr } from "../../ir/expr.ts";
import type { IrFunction } from "../../ir/nodes.ts";
import { FLOAT, type StructType, VEC3 } from "../../ir/types.ts";
import type { Fields } from "../field/fields.ts";
import type { Linker } from "../field/linker.ts";
import { FAR, oneLess, shared } from "../forms/functions.ts";
import { Sampling, type TraitName } from "../forms/sampling.ts";
import type { Light } from "../lights.ts";
import type { Scene } from "../scene.ts";
import { surroundings } from "./environment.ts";
import { HIT, structOf, surfaceBandOf, toleranceAt } from "./trace.ts";
import { defineVisibility } from "./visibility.ts";

/**
 * `color` is the light that leaves a hit towards the eye, less two shares that another ray may fetch: `reflected`, of
 * what lies in the mirror direction, and `transmitted`, of what lies through the surface.
 */
const SHADING: StructType = structOf("Shading", { color: VEC3, reflected: VEC3, transmitted: VEC3, ior: FLOAT });

/** Schlick's weight for grazing light. */
function grazing(cosine: Expr): Expr {
  const x = oneLess(cosine);
  const squared = x.mul(x);
  return squared.mul(squared).mul(x);
}

/** GGX with Hammon's fit to Smith's masking, times π, since a light's intensity has π divided out. */
const highlight = shared(
  "highlight",
  { normal: VEC3, toEye: VEC3, toLight: VEC3, roughness: FLOAT, reflectance: VEC3 },
  (_, normal, toEye, toLight, roughness, reflectance) => {
    const halfway = toEye.add(toLight).normalize().named("halfway");
    const alpha = roughness.mul(roughness).max(0.006).named("alpha");
    const [lit, seen, aligned] = [normal.dot(toLight), normal.dot(toEye).max(1e-3), normal.dot(halfway)];
    const peak = alpha.div(aligned.mul(aligned).mul(alpha.mul(alpha).sub(1)).add(1).max(1e-6)).named("peak");
    const masking = lit.mul(seen).mul(2).mix(lit.add(seen), alpha).mul(2).named("masking");
    return reflectance.mix(1, grazing(halfway.dot(toEye).max(0))).mul(peak.mul(peak).mul(lit).div(masking));
  },
  VEC3,
);

type Direct = Extract<Light, { kind: "directional" | "point" }>;

/** A hit's material, as seen from one side. */
interface Surface {
  readonly normal: Expr;
  readonly toEye: Expr;
  /** Head on. */
  readonly reflectance: Expr;
  /** The share that follows the metallic-roughness model. */
  readonly physical: Expr;
  readonly albedo: Expr;
  has(trait: TraitName): boolean;
  trait(name: TraitName): Expr;
}

function surfaceOf(sampling: Sampling, sample: Expr, normal: Expr, toEye: Expr): Surface {
  const b = normal.builder;
  const has = (name: TraitName): boolean => sampling.traits.includes(name);
  const trait = (name: TraitName): Expr => sampling.traitOf(sample, name);
  const [color, metallic] = [trait("color"), trait("metallic")];
  const reflectance = b.constant(VEC3, 0.04).mix(color, metallic).named("reflectance");
  const otherModels = (["unlit", "phong", "blinnPhong"] as const).filter(has);
  const physical = otherModels.reduce((rest, model) => rest.sub(trait(model)), b.expr(1)).named("physical");
  const diffuse = oneLess(metallic.mul(physical))
    .mul(oneLess(trait("transmission")))
    .mul(oneLess(trait("unlit")));
  return { normal, toEye, reflectance, physical, albedo: color.mul(diffuse).named("albedo"), has, trait };
}

/** The highlights of all the models, each by its share. */
function glossOf({ normal, toEye, reflectance, physical, has, trait }: Surface, toLight: Expr): Expr {
  const lobe = (model: TraitName, cosine: Expr): Expr =>
    cosine.max(1e-6).pow(trait("shininess")).mul(trait("specular")).mul(trait(model));
  let gloss = highlight(normal, toEye, toLight, trait("roughness"), reflectance).mul(physical);
  if (has("phong")) gloss = gloss.add(lobe("phong", toLight.neg().reflect(normal).dot(toEye)));
  if (has("blinnPhong")) gloss = gloss.add(lobe("blinnPhong", toLight.add(toEye).normalize().dot(normal)));
  return gloss;
}

/** The share of the reflection that is sharp enough to be fetched by another ray. */
function polishOf({ trait }: Surface): Expr {
  const roughness = trait("roughness");
  const mirrors = trait("metallic")
    .max(trait("reflective"))
    .mul(oneLess(trait("transmission")));
  return mirrors.mul(oneLess(roughness.builder.apply("smoothstep", 0, 0.45, roughness)));
}

function wayTo(linker: Linker, light: Direct, position: Expr): { toLight: Expr; reach: Expr } {
  const b = position.builder;
  if (light.kind === "directional") return { toLight: linker.value(b, ...light.from), reach: b.expr(FAR / 1e6) };
  const offset = linker.value(b, ...light.position).sub(position);
  const reach = offset.length().max(1e-6).named("reach");
  return { toLight: offset.div(reach).named("toLight"), reach };
}

/** `Shading shade(Hit hit, vec3 direction)` */
export function defineShade(scene: Scene, fields: Fields): IrFunction {
  const { linker } = fields;
  const { paints } = scene.form;
  const sampling = new Sampling(paints);
  const surfaceAt =
    paints.length > 0 && fields.define(scene.form, { name: "surfaceAt", band: surfaceBandOf(scene), sampling });
  const { shadow, openness } = defineVisibility(scene, fields);

  return defineFunction("shade", { hit: HIT, direction: VEC3 }, SHADING, (b, hit, direction) => {
    const [position, normal, slope] = ["position", "normal", "slope"].map((name) => hit.member(name).named(name));
    const sample = surfaceAt ? b.call(surfaceAt, position).named("surface") : position.x;
    const surface = surfaceOf(sampling, sample, normal, direction.neg().named("toEye"));
    const { toEye, reflectance, physical, albedo, has, trait } = surface;

    const open = openness ? b.call(openness, position, normal, slope).named("open") : 1;
    const atEdge = reflectance.max(oneLess(trait("roughness")));
    const fresnel = reflectance
      .mix(atEdge, grazing(normal.dot(toEye).abs().min(1)))
      .mul(physical)
      .named("fresnel");
    const polish = scene.reflections ? polishOf(surface) : b.expr(0);
    const mirrored = surroundings(linker, scene, direction.reflect(normal), trait("roughness"));
    const around = mirrored.mul(fresnel).mul(oneLess(polish));
    const total = b.variable("total", surroundings(linker, scene, normal, 1).mul(albedo).add(around).mul(open));
    if (has("unlit")) total.set(trait("color").mul(trait("unlit")).add(total.get()));
    if (has("emission")) total.set(trait("emission").add(total.get()));

    for (const light of scene.lights) {
      if (light.kind !== "directional" && light.kind !== "point") continue;
      const { toLight, reach } = wayTo(linker, light, position);
      const incidence = normal.dot(toLight).named("incidence");
      b.if(incidence.gt(0), () => {
        let radiance = linker.value(b, ...light.color);
        if (light.kind === "point" && light.falloff) radiance = radiance.div(reach.mul(reach));
        if (shadow && light.shadows) {
          const origin = normal.mul(toleranceAt(scene, hit.member("distance")).mul(2).div(slope)).add(position);
          radiance = radiance.mul(b.call(shadow, origin, toLight, reach, slope));
        }
        total.set(albedo.mul(incidence).add(glossOf(surface, toLight)).mul(radiance).add(total.get()));
      });
    }

    const transmitted = trait("color").sqrt().mul(oneLess(fresnel)).mul(trait("transmission"));
    return b.construct(SHADING, [total.get(), fresnel.mul(polish), transmitted, trait("ior")]);
  });
}
