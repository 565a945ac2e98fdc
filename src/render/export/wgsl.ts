import { defineFunction } from "../../ir/builder.ts";
import type { Variable } from "../../ir/nodes.ts";
import type { Input, InputSource, Pass } from "../../ir/program.ts";
import { VEC2, VEC4 } from "../../ir/types.ts";
import { type Wgsl, writeRenderShader } from "../../targets/wgsl/write.ts";
import type { Playable } from "../playable.ts";
import {
  comment,
  describeChannel,
  type Exported,
  type ExportOptions,
  exported,
  fixedValuesOf,
  passToExport,
} from "./pass.ts";

/** The inputs that the host sets. The rest are declared with their values. */
const MEANINGS: Partial<Record<InputSource["kind"], string>> = {
  resolution: "width and height in pixels, then 1",
  time: "seconds since the start",
  timeDelta: "seconds since the last frame",
  frameRate: "frames a second",
  frame: "the frame's number, from 0",
  date: "year, month from 0, day, seconds since midnight",
  mouse: "x and y in pixels from the bottom left, then the click",
  mouseFraction: "x and y from 0 to 1, from the bottom left",
  mouseButtons: "1 while a button is down",
  textureSizes: "width, height and depth of each texture",
};

/** A canvas's first row is its top, where a shader's is its bottom. */
function upright(pass: Pass): Pass {
  const own = pass.inputs.find(({ source, uniform }) => source.kind === "resolution" && uniform.type.kind === "vector");
  const size: Variable = own?.uniform ?? { name: "@resolution", type: VEC2, space: "uniform" };
  const main = defineFunction("upright", { position: VEC2 }, VEC4, (builder, position) => {
    const height = builder.ref(size).at(1).get().toFloat();
    return builder.call(pass.entry.main, builder.vector(position.x, height.sub(position.y)));
  });
  const added: Input[] = own ? [] : [{ uniform: size, source: { kind: "resolution" } }];
  return { ...pass, entry: { kind: "pixel", main }, inputs: [...pass.inputs, ...added] };
}

function describeBindings({ bindings, uniforms }: Wgsl, { inputs, channels }: Pass): string[] {
  const meanings = new Map(inputs.map(({ uniform, source }) => [uniform.name, MEANINGS[source.kind]]));
  const members = uniforms.members.map(
    ({ uniform, name, offsets }) => `  ${name}, at byte ${4 * offsets[0]}: ${meanings.get(uniform.name)}`,
  );
  return bindings.flatMap((binding, number) => {
    if (binding.kind === "uniforms")
      return [`Binding ${number} is a uniform buffer of ${4 * uniforms.words} bytes:`, ...members];
    const channel = binding.kind === "texture" && channels.find(({ texture }) => texture.name === binding.texture.name);
    return channel ? `Binding ${number} is ${describeChannel(channel)}, with its bottom row first.` : [];
  });
}

/** One pass as a WGSL module for a render pipeline. An image is drawn upright on a canvas. */
export function exportWgsl(program: Playable, options: ExportOptions = {}): Exported {
  const chosen = passToExport(program, options);
  const isTopDown = chosen.target === "image";
  const pass = isTopDown ? upright(chosen) : chosen;
  const fixed = fixedValuesOf(
    pass.inputs.filter(({ source }) => !MEANINGS[source.kind]),
    program,
    options,
  );
  const wgsl = writeRenderShader(pass.entry, { fixed, isTopDown });
  const notes = ["Draw three vertices, with no vertex buffers.", ...describeBindings(wgsl, pass)];
  return exported(`${notes.map(comment).join("\n")}\n\n${wgsl.source}`);
}
