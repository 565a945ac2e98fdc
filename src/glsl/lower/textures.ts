/** The texture lookups. Each is a mode of the IR's `sample`, after an optional projection and with an optional offset. */
import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/glsl.ts";
import { numbersOf } from "../../ir/constants.ts";
import { Expr, Ref } from "../../ir/expr.ts";
import type { Constant, Sample } from "../../ir/nodes.ts";
import { FLOAT, INT, sizeOf, type Type, vectorOf } from "../../ir/types.ts";
import type { Builtin } from "./builtins.ts";
import type { Context } from "./context.ts";
import type { Term } from "./symbols.ts";
import { BUILTIN_TYPES, type GlslType, type SamplerType, spell } from "./types.ts";

interface Lookup {
  readonly mode: Sample["mode"];
  readonly isProjected?: boolean;
  readonly hasOffset?: boolean;
  /** GLSL ES 1.00 names the sampler in the function. */
  readonly sampler?: string;
}

const OFFSET_POSITIONS = { bias: 2, level: 3, gradient: 4, fetch: 3, size: undefined };

function exists(
  { mode, isProjected, hasOffset, sampler }: Lookup,
  { name, dimension, isShadow }: SamplerType,
): boolean {
  if (sampler) return name === sampler;
  if (dimension === "cube" && (isProjected || hasOffset || mode === "fetch")) return false;
  if (dimension === "layers" && (isProjected || (isShadow && hasOffset && mode !== "gradient"))) return false;
  return !isShadow || (mode !== "fetch" && (mode !== "level" || dimension === "2d"));
}

const axesOf = ({ dimension }: SamplerType): number => (dimension === "2d" ? 2 : 3);
const sizeTypeOf = (sampler: SamplerType): Type => vectorOf("int", sampler.dimension === "cube" ? 2 : axesOf(sampler));

/** The parameter lists for a kind of sampler, after the sampler itself. */
function overloadsOf(lookup: Lookup, sampler: SamplerType): Type[][] {
  if (!exists(lookup, sampler)) return [];
  const { mode, isProjected, hasOffset } = lookup;
  if (mode === "size") return [[INT]];
  const isLayered = sampler.dimension === "layers";
  const spatial = isLayered ? 2 : axesOf(sampler);
  const length = axesOf(sampler) + Number(sampler.isShadow);
  const coordinates = isProjected ? [...new Set([length + 1, 4])] : [length];
  const gradient = vectorOf("float", spatial);
  const detail = { bias: [], level: [FLOAT], gradient: [gradient, gradient], fetch: [INT] }[mode];
  return coordinates.flatMap((count) => {
    const types = [vectorOf(mode === "fetch" ? "int" : "float", count), ...detail];
    if (hasOffset) types.push(vectorOf("int", spatial));
    return mode === "bias" && !(isLayered && sampler.isShadow) ? [types, [...types, FLOAT]] : [types];
  });
}

/** No host binds a texture to an integer, shadow or array sampler, so they read as WebGL's missing textures do. */
function unbound(context: Context, { mode }: Lookup, sampler: SamplerType): Expr {
  const black = sampler.isShadow ? context.expr(0) : context.constant(vectorOf(sampler.scalar, 4), 0, 0, 0, 1);
  // Through a variable, because a lookup is never a constant expression.
  return context.variable("unbound", mode === "size" ? context.construct(sizeTypeOf(sampler), [1]) : black).get();
}

function lower(context: Context, lookup: Lookup, [sampler, ...rest]: readonly Term[]): Expr | undefined {
  if (!sampler || sampler instanceof Expr || sampler instanceof Ref || sampler.type.kind !== "sampler")
    return undefined;
  const fits = (types: Type[]): boolean => types.length === rest.length && types.every((t, i) => t === rest[i].type);
  if (!overloadsOf(lookup, sampler.type).some(fits)) return undefined;

  const { mode, isProjected, hasOffset } = lookup;
  const operands = rest as Expr[];
  const offset = hasOffset
    ? numbersOf(operands.splice(Number(OFFSET_POSITIONS[mode]) - 1, 1)[0].value as Constant)
    : undefined;
  if (offset?.some((texels) => texels < -8 || texels > 7)) fail(messages.offsetOutOfRange(), context.span);
  if (!sampler.texture) return unbound(context, lookup, sampler.type);
  if (isProjected) {
    const [point] = operands;
    operands[0] = point.swizzle("xyz".slice(0, axesOf(sampler.type))).div(point.at(sizeOf(point.type) - 1));
  }
  if (mode === "bias" && operands.length === 1) operands.push(context.expr(0));
  return context.sample(sampler.texture, mode, operands, offset);
}

function builtinOf(lookup: Lookup): Builtin {
  return {
    only: lookup.sampler ? 100 : 300,
    constant: lookup.hasOffset ? OFFSET_POSITIONS[lookup.mode] : undefined,
    forms([given]: readonly GlslType[]) {
      const isUsable = given?.kind === "sampler" && exists(lookup, given);
      const sampler = isUsable ? given : (BUILTIN_TYPES.get(lookup.sampler ?? "sampler2D") as SamplerType);
      return overloadsOf(lookup, sampler).map((types) => `(${[sampler, ...types].map(spell).join(", ")})`);
    },
    lower: (context, operands) => lower(context, lookup, operands),
  };
}

function* lookups(): Generator<[string, Lookup]> {
  yield ["textureSize", { mode: "size" }];
  yield ["texelFetch", { mode: "fetch" }];
  yield ["texelFetchOffset", { mode: "fetch", hasOffset: true }];
  for (const [suffix, mode] of [
    ["", "bias"],
    ["Lod", "level"],
    ["Grad", "gradient"],
  ] as const) {
    for (const projection of ["", "Proj"]) {
      const lookup = { mode, isProjected: projection !== "" };
      yield [`texture${projection}${suffix}`, lookup];
      yield [`texture${projection}${suffix}Offset`, { ...lookup, hasOffset: true }];
      // Desktop GLSL spells these without the extension's mark, and LYGIA follows it.
      for (const ending of suffix ? [suffix, `${suffix}EXT`] : [""]) {
        yield [`texture2D${projection}${ending}`, { ...lookup, sampler: "sampler2D" }];
        if (!projection) yield [`textureCube${ending}`, { ...lookup, sampler: "samplerCube" }];
      }
    }
  }
}

export const TEXTURE_BUILTINS: ReadonlyMap<string, Builtin> = new Map(
  Array.from(lookups(), ([name, lookup]) => [name, builtinOf(lookup)]),
);
