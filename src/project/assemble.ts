import { type Diagnostic, describeDiagnostic, fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/project.ts";
import { defineFunction } from "../ir/builder.ts";
import type { Pass, Program, ProgramParameter } from "../ir/program.ts";
import { NEAREST } from "../ir/samplers.ts";
import { nameOf, VEC2, VEC4 } from "../ir/types.ts";
import { textureOf } from "./channels.ts";

function showBuffer(name: string): Pass {
  const source = { kind: "pass", name } as const;
  const texture = textureOf("frame", { source, dimension: "2d", sampler: NEAREST });
  const main = defineFunction("pixel", { fragCoord: VEC2 }, VEC4, (builder, pixel) =>
    builder.sample(texture, "fetch", [pixel.toInt(), 0]),
  );
  return {
    name: `${name} (shown)`,
    target: "image",
    entry: { kind: "pixel", main },
    inputs: [],
    channels: [{ texture, source }],
  };
}

/** Joins passes, the image last, into a program. Passes share a parameter by its name. */
export function assemble(
  passes: readonly Pass[],
  units: readonly Omit<Program, "passes">[],
  ownWarnings: readonly Diagnostic[],
): Program {
  const warnings = [...units.flatMap((unit) => unit.warnings), ...ownWarnings];
  const parameters = new Map<string, ProgramParameter>();
  for (const parameter of units.flatMap((unit) => unit.parameters)) {
    const [a, b] = [parameters.get(parameter.name) ?? parameter, parameter].map(({ type }) => nameOf(type));
    if (a !== b) fail(messages.parameterConflict(parameter.name, a, b));
    // A plain declaration must not erase the value and range that another pass's directive gave.
    if (!parameters.has(parameter.name) || parameter.min || parameter.initial.some(Boolean))
      parameters.set(parameter.name, parameter);
  }
  // Only a buffer can be read, so an image that feeds back is drawn into one and then shown.
  const image = passes[passes.length - 1];
  const isRead = passes.some(({ channels }) =>
    channels.some(({ source }) => source.kind === "pass" && source.name === image.name),
  );
  return {
    passes: isRead ? [...passes.slice(0, -1), { ...image, target: "buffer" }, showBuffer(image.name)] : passes,
    parameters: [...parameters.values()],
    warnings: [...new Map(warnings.map((warning) => [describeDiagnostic(warning), warning])).values()],
  };
}
