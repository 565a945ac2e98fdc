/** A shape, compiled for a host that brings its own camera and lights. */
import { defineFunction } from "../ir/builder.ts";
import type { Ref } from "../ir/expr.ts";
import type { IrFunction, Variable } from "../ir/nodes.ts";
import type { Input, ProgramParameter } from "../ir/program.ts";
import { BOOL, FLOAT, VEC3, vectorOf } from "../ir/types.ts";
import { LIVE_LOOP_LIMIT } from "../render/webgl/device.ts";
import { HostedFields, type SceneData } from "../scene/field/hosted.ts";
import { Sampling, TRAITS } from "../scene/forms/sampling.ts";
import { defineTrace } from "../scene/picture/trace.ts";
import { defineCast } from "../scene/queries.ts";
import { regrouped } from "../scene/regroup.ts";
import type { Scene } from "../scene/scene.ts";
import { type Glsl, writeGlsl } from "../targets/glsl/write.ts";

/** The traits that three.js's standard material has a use for. */
const SHARED_TRAITS = ["color", "emission", "roughness", "metallic", "unlit"] as const;

type Finding = (typeof SHARED_TRAITS)[number] | "distance" | "normal";

export interface CompiledField {
  readonly glsl: Glsl;
  /** `bool march(vec3 origin, vec3 direction, float far)`, in the shape's own space. */
  readonly march: string;
  /** The globals in which `march` leaves what it found. */
  readonly found: Readonly<Record<Finding, string>>;
  /** The same march, for the interpreter. */
  readonly cast: IrFunction;
  readonly inputs: readonly Input[];
  readonly parameters: readonly ProgramParameter[];
  readonly data: SceneData | undefined;
}

export function compileField(scene: Scene, reserved: readonly string[]): CompiledField {
  const fields = new HostedFields();
  const drawn = regrouped(scene);
  const trace = defineTrace(drawn, fields);
  const sampling = new Sampling(SHARED_TRAITS.filter((trait) => scene.form.paints.includes(trait)));
  const surfaceAt = sampling.traits.length > 0 && fields.define(drawn.form, { name: "surfaceAt", band: 0, sampling });
  const globals = new Map<Finding, Variable>();

  const march = defineFunction("march", { origin: VEC3, direction: VEC3, far: FLOAT }, BOOL, (b, ...ray) => {
    const output = (name: Finding, size: number): Ref => {
      const variable: Variable = { name: `found ${name}`, type: vectorOf("float", size), space: "global" };
      globals.set(name, variable);
      return b.ref(variable);
    };
    const hit = b.call(trace, ...ray, 1).named("hit");
    b.if(hit.member("found"), () => {
      output("distance", 1).set(hit.member("distance"));
      output("normal", 3).set(hit.member("normal"));
      const surface = surfaceAt ? b.call(surfaceAt, hit.member("position")).named("surface") : hit;
      for (const trait of SHARED_TRAITS) output(trait, TRAITS[trait].length).set(sampling.traitOf(surface, trait));
    });
    return hit.member("found");
  });
  const cast = defineCast(scene, fields);
  const data = fields.finish();
  const glsl = writeGlsl([march], { reserved, loopLimit: LIVE_LOOP_LIMIT });
  const found = Object.fromEntries(Array.from(globals, ([name, variable]) => [name, glsl.nameOf(variable)]));
  const { inputs, parameters } = fields.linker;
  return { glsl, march: glsl.nameOf(march), found: found as CompiledField["found"], cast, inputs, parameters, data };
}
