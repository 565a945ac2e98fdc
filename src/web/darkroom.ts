/** The little that a live picture adds to a program. It is IR, so both kinds of screen do it alike. */
import type { Expr } from "../ir/expr.ts";
import type { EntryPoint, Texture, Variable } from "../ir/nodes.ts";
import { FLOAT, VEC2 } from "../ir/types.ts";
import { EXPOSURE, pixelEntry } from "../render/look.ts";
import type { Playable } from "../render/playable.ts";

/** Moves every pixel's sample. It is set as a parameter of the same name. */
export const JITTER: Variable = { name: "marchlightJitter", type: VEC2, space: "uniform" };
export const WEIGHT: Variable = { name: "marchlightWeight", type: FLOAT, space: "uniform" };

export const MEAN: Texture = { ...EXPOSURE, name: "marchlightMean", format: "rgba8" };
export const SAMPLE: Texture = { ...MEAN, name: "marchlightSample" };

export const texelOf = (texture: Texture, at: Expr): Expr => at.builder.sample(texture, "fetch", [at.toInt(), 0]);

/** Roberts's R2 sequence, from the pixel's centre. However many of its points are taken, they are spread evenly. */
export const jitterOf = (sample: number): number[] =>
  [0.754877666, 0.569840291].map((stride) => ((0.5 + sample * stride) % 1) - 0.5);

/** Takes one more sample into the mean. */
export const blendEntry = (): EntryPoint =>
  pixelEntry("blend", (b, at) => texelOf(MEAN, at).mix(texelOf(SAMPLE, at), b.ref(WEIGHT).get()));

/** One kernel serves both moving frames and a still's samples, so refining compiles nothing large. */
export function liveProgram(program: Playable, isRefined: boolean): Playable {
  const passes = program.passes.map((pass) => {
    if (!isRefined || pass.target !== "image") return pass;
    const entry = pixelEntry("jittered", (b, at) => b.call(pass.entry.main, at.add(b.ref(JITTER).get())));
    const input = { uniform: JITTER, source: { kind: "parameter", name: JITTER.name } } as const;
    return { ...pass, entry, inputs: [...pass.inputs, input] };
  });
  return { ...program, passes, samples: 1 };
}
