/** A GLSL function as a shape. It has an entry point of its own, so that other scenes load no GLSL compiler. */
import { fail } from "./diagnostics/diagnostic.ts";
import { sceneHostMessages } from "./diagnostics/messages/scene-hosts.ts";
import { didYouMean } from "./diagnostics/suggest.ts";
import { interpret } from "./interpreter/interpret.ts";
import { defineFunction } from "./ir/builder.ts";
import type { IrFunction } from "./ir/nodes.ts";
import { FLOAT, isBasic, VEC3 } from "./ir/types.ts";
import { floatOfWord, wordOfFloat } from "./ir/words.ts";
import { loadUnit } from "./project/load.ts";
import type { ProjectOptions } from "./project/options.ts";
import { withoutDiscard } from "./render/discard.ts";
import { uniformsOf } from "./render/uniforms.ts";
import { options } from "./scene/arguments.ts";
import { cornersOf } from "./scene/forms/extent.ts";
import type { Foreign } from "./scene/forms/form.ts";
import { identityOf } from "./scene/formula/routine.ts";
import { type Probe, sampleSteepness } from "./scene/formula/steepness.ts";
import type { Shape } from "./scene/shape.ts";
import { type FieldOptions, opaqueShape } from "./scene/shapes/custom.ts";

export interface GlslShapeOptions extends FieldOptions, Pick<ProjectOptions, "defines"> {
  /** `map`, by default. If it returns a vector, the distance is its first component. */
  readonly function?: string;
}

/** The interpreter is slow, so it takes fewer samples than a formula does. */
const SAMPLES = 500;

const isField = ({ parameters, result }: IrFunction): boolean =>
  parameters.length === 1 &&
  parameters[0].type === VEC3 &&
  isBasic(result) &&
  result.scalar === "float" &&
  result.kind !== "matrix";

const probeOf =
  ({ distance, inputs, parameters }: Foreign): Probe =>
  ({ time }) => {
    const uniforms = uniformsOf(inputs, {
      size: { width: 1, height: 1 },
      state: { time, timeDelta: 0, frame: 0 },
      parameters,
    });
    return (point) => floatOfWord(interpret(distance, [point.map(wordOfFloat)], { uniforms })[0]);
  };

/** `source` may be a whole shader. `iTime` is the scene's time, and its own uniforms become parameters. */
export async function glslShape(source: string, how: GlslShapeOptions = {}): Promise<Shape> {
  const { function: name = "map", defines } = options("glslShape", how, ["function", "defines", "bounds", "lipschitz"]);
  if (typeof source !== "string") fail(sceneHostMessages.notGlsl("The first argument of glslShape", source));
  const unit = await loadUnit({ name: "glslShape", text: source }, { defines });
  const others = [...unit.functions.keys()].filter((other) => other !== name);
  const fn =
    unit.functions.get(name)?.find(isField) ?? fail(sceneHostMessages.noSuchFunction(name, didYouMean(name, others)));
  const distance = defineFunction("glslDistance", { p: VEC3 }, FLOAT, (b, p) => {
    b.call(unit.initialize);
    return b.call(withoutDiscard(fn), b.variable("position", p)).parts()[0];
  });
  const { inputs, channels, parameters } = unit.bindingsOf(distance);
  if (channels.length > 0) fail(sceneHostMessages.texturedFunction(name));
  const foreign = { distance, inputs, parameters };
  return opaqueShape(
    {
      owner: "glslShape",
      kind: identityOf(foreign),
      numbers: [],
      slopeWithin: (box) => sampleSteepness(probeOf(foreign), cornersOf(box), SAMPLES)?.slope,
      write: (site, p) => site.foreign(foreign, p),
    },
    how,
  );
}
