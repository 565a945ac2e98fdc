import { defineFunction } from "../../ir/builder.ts";
import type { Expr } from "../../ir/expr.ts";
import type { IrFunction } from "../../ir/nodes.ts";
import { FLOAT, type StructType, VEC3 } from "../../ir/types.ts";
import type { Fields } from "../field/fields.ts";
import { FAR, shared } from "../forms/functions.ts";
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
  const x = cosine.builder.expr(1).sub(cosine);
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
    const surface = surfaceAt ? b.call(surfaceAt, position).named("surface") : position.x;
    const trait = (name: TraitName): Expr => sampling.traitOf(surface, name).named(name);
    const [color, roughness, metallic, transmission] = [
      trait("color"),
      trait("roughness"),
      trait("metallic"),
      trait("transmission"),
    ];
    const one = b.expr(1);
    const toEye = direction.neg().named("toEye");
    const reflectance = b.constant(VEC3, 0.04).mix(color, metallic).named("reflectance");
    const otherModels = (["unlit", "phong", "blinnPhong"] as const).filter((model) => paints.includes(model));
    const physical = otherModels.reduce((rest, model) => rest.sub(trait(model)), one).named("physical");
    const albedo = color
      .mul(
        one
          .sub(metallic.mul(physical))
          .mul(one.sub(transmission))
          .mul(one.sub(trait("unlit"))),
      )
      .named("albedo");

    const gloss = (toLight: Expr): Expr => {
      const lobe = (model: TraitName, cosine: () => Expr): Expr[] =>
        paints.includes(model)
          ? [cosine().max(1e-6).pow(trait("shininess")).mul(trait("specular")).mul(trait(model))]
          : [];
      return [
        ...lobe("phong", () => toLight.neg().reflect(normal).dot(toEye)),
        ...lobe("blinnPhong", () => toLight.add(toEye).normalize().dot(normal)),
      ].reduce((sum, part) => sum.add(part), highlight(normal, toEye, toLight, roughness, reflectance).mul(physical));
    };

    const open = (openness ? b.call(openness, position, normal, slope) : one).named("open");
    const facing = normal.dot(toEye).abs().min(1);
    const fresnel = reflectance
      .mix(reflectance.max(one.sub(roughness)), grazing(facing))
      .mul(physical)
      .named("fresnel");
    const polish = scene.reflections
      ? metallic
          .max(trait("reflective"))
          .mul(one.sub(transmission))
          .mul(b.apply("smoothstep", 0, 0.45, roughness).neg().add(1))
      : b.expr(0);
    const around = surroundings(linker, scene, direction.reflect(normal), roughness).mul(fresnel).mul(one.sub(polish));
    const total = b.variable("total", surroundings(linker, scene, normal, 1).mul(albedo).add(around).mul(open));
    if (paints.includes("unlit")) total.set(color.mul(trait("unlit")).add(total.get()));
    if (paints.includes("emission")) total.set(trait("emission").add(total.get()));

    const addLight = (light: Direct): void => {
      const offset = light.kind === "point" ? linker.value(b, ...light.position).sub(position) : undefined;
      const reach = offset ? offset.length().max(1e-6).named("reach") : b.expr(FAR / 1e6);
      const toLight = (light.kind === "point" ? (offset as Expr).div(reach) : linker.value(b, ...light.from)).named(
        "toLight",
      );
      const incidence = normal.dot(toLight).named("incidence");
      b.if(incidence.gt(0), () => {
        let radiance = linker.value(b, ...light.color);
        if (light.kind === "point" && light.falloff) radiance = radiance.div(reach.mul(reach));
        if (shadow && light.shadows) {
          const origin = normal.mul(toleranceAt(scene, hit.member("distance")).mul(2).div(slope)).add(position);
          radiance = radiance.mul(b.call(shadow, origin, toLight, reach, slope));
        }
        total.set(albedo.mul(incidence).add(gloss(toLight)).mul(radiance).add(total.get()));
      });
    };
    for (const light of scene.lights) if (light.kind === "directional" || light.kind === "point") addLight(light);

    const transmitted = color.sqrt().mul(one.sub(fresnel)).mul(transmission);
    return b.construct(SHADING, [total.get(), fresnel.mul(polish), transmitted, trait("ior")]);
  });
}
