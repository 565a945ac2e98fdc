import { effectsOfCalling } from "../../ir/effects.ts";
import type { EntryPoint, Variable } from "../../ir/nodes.ts";
import { IVEC4 } from "../../ir/types.ts";
import { reachOf } from "../../ir/walk.ts";
import { braced } from "../text/code.ts";
import { WgslModule, type WgslOptions } from "./module.ts";
import type { Binding } from "./resources.ts";
import type { UniformLayout } from "./uniforms.ts";

export interface Wgsl {
  readonly source: string;
  /** By binding number. */
  readonly bindings: readonly Binding[];
  readonly uniforms: UniformLayout;
}

/** The cells that one dispatch covers: x and y of the first, then of the one past the last. */
export const TILE: Variable = { name: "@tile", type: IVEC4, space: "uniform" };

/** A workgroup's width and height. A batch is a single row. */
export const WORKGROUPS = { pixel: [8, 8], batch: [64, 1] } as const;

/** One triangle that covers the target. */
const VERTEX_SHADER = `@vertex
fn vertexMain(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}`;

const RESERVED = ["Uniforms", "vertexMain", "fragmentMain", "computeMain"];

function write(entry: EntryPoint, options: WgslOptions, finish: (module: WgslModule) => string[]): Wgsl {
  const module = new WgslModule(reachOf(entry.main).buffersWritten, { ...options, reserved: RESERVED });
  module.write([entry.main]);
  const entries = finish(module);
  const { layout, bindings, declarations } = module;
  if (layout.members.length > 0) declarations.unshift(module.struct("Uniforms", layout.members));
  // As in GLSL, a derivative under a branch that neighbours disagree on has some value, and is no error.
  if (effectsOfCalling(entry.main).takesDerivatives) declarations.unshift("diagnostic(off, derivative_uniformity);");
  declarations.push(...entries);
  return { source: module.source, bindings, uniforms: layout };
}

/** A pixel entry as `vertexMain` and `fragmentMain`, to be drawn with three vertices. */
export function writeRenderShader(entry: EntryPoint, options: WgslOptions = {}): Wgsl {
  return write(entry, options, (module) => {
    const head = "@fragment\nfn fragmentMain(@builtin(position) pixel: vec4f) -> @location(0) vec4f";
    return [
      VERTEX_SHADER,
      braced(head, [...module.setup, `return ${module.nameOf(entry.main)}(pixel.xy);`]).join("\n"),
    ];
  });
}

/**
 * An entry that takes no derivatives as `computeMain`, to be dispatched over a `TILE`. A pixel entry writes to a storage
 * texture of the given format.
 */
export function writeComputeShader(
  entry: EntryPoint,
  options: WgslOptions & { readonly format?: GPUTextureFormat } = {},
): Wgsl {
  return write(entry, options, (module) => {
    const [main, tile] = [module.nameOf(entry.main), module.nameOf(TILE)];
    const isBatch = entry.kind === "batch";
    const output =
      isBatch || module.resource({ kind: "output" }, "output", `texture_storage_2d<${options.format}, write>`);
    const head = `@compute @workgroup_size(${WORKGROUPS[isBatch ? "batch" : "pixel"].join(", ")})
fn computeMain(@builtin(global_invocation_id) id: vec3u)`;
    const lines = [
      `let cell = vec2i(id.xy) + ${tile}.xy;`,
      ...braced(`if (any(cell >= ${tile}.zw))`, ["return;"]),
      ...module.setup,
      isBatch ? `${main}(cell.x);` : `textureStore(${output}, cell, ${main}(vec2f(cell) + 0.5));`,
    ];
    return [braced(head, lines).join("\n")];
  });
}
