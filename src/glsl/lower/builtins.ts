/** The built-in functions, but for the texture lookups. */
import { Expr, Ref } from "../../ir/expr.ts";
import { type OperationName, resultTypeOf } from "../../ir/operations.ts";
import { isBasic, matrixOf, type ScalarKind, sizeOf, type Type, vectorOf } from "../../ir/types.ts";
import { has } from "../language.ts";
import type { Context } from "./context.ts";
import type { Term } from "./symbols.ts";
import { type GlslType, isOpaque, spell } from "./types.ts";

export interface Builtin {
  /** The one version that has it, unless both do. */
  readonly only?: 100 | 300;
  /** The position of a parameter that is written. */
  readonly output?: number;
  /** The position of an operand that must be a constant expression. */
  readonly constant?: number;
  /** Parameter lists to show when a call fits none. */
  forms(given: readonly GlslType[]): string[];
  /** Gives nothing if the operands fit no overload. */
  lower(context: Context, operands: readonly Term[]): Expr | undefined;
}

/**
 * An overload's parameters, a letter each: `T` is a scalar or a vector, `V` a vector, `s` a scalar, `B` bools as many
 * as `T` has, and `M` a matrix. All have one scalar kind and one length.
 */
function typesOfForm(form: string, kind: ScalarKind, given: readonly GlslType[]): Type[] {
  const model = given[form.search(/[TVM]/)];
  const length = model?.kind === "vector" ? model.length : form.includes("V") ? 3 : 1;
  return form.split("").map((letter) => {
    if (letter === "M") return model?.kind === "matrix" ? model : matrixOf(3, 3);
    return vectorOf(letter === "B" ? "bool" : kind, letter === "s" ? 1 : length);
  });
}

type Lowering = OperationName | ((...operands: Expr[]) => Expr);

function generic(kinds: readonly ScalarKind[], forms: string, lowering: Lowering, only?: 300): Builtin {
  const letters = forms.split(" ");
  const overloadsFor = (given: readonly GlslType[]): Type[][] =>
    kinds.flatMap((kind) => letters.map((form) => typesOfForm(form, kind, given)));
  return {
    only,
    forms: (given) => [...new Set(overloadsFor(given).map((types) => `(${types.map(spell).join(", ")})`))],
    lower(context, operands) {
      const given = operands.map(({ type }) => type);
      const fits = (kind: ScalarKind, form: string): boolean =>
        form.length === given.length && typesOfForm(form, kind, given).every((type, i) => type === given[i]);
      if (!kinds.some((kind) => letters.some((form) => fits(kind, form)))) return undefined;
      // GLSL ES 1.00 has integer forms of the comparisons only.
      if (forms.includes("T") && !has(context.language, 300) && !given.every(isFloat)) return undefined;
      return typeof lowering === "string"
        ? context.apply(lowering, ...(operands as Expr[]))
        : lowering(...(operands as Expr[]));
    },
  };
}

const isFloat = (type: GlslType): boolean => !isOpaque(type) && isBasic(type) && type.scalar === "float";

/** One whose IR signature is exactly GLSL's. */
const exact = (operation: OperationName, form: string, only?: 300): [string, Builtin] => [
  operation,
  {
    only,
    forms: () => [form],
    lower(context, operands) {
      if (!operands.every((operand) => operand instanceof Expr)) return undefined;
      const types = operands.map(({ type }) => type);
      return resultTypeOf(operation, types) && context.apply(operation, ...operands);
    },
  },
];

const FLOATS = ["float"] as const;
const SIGNED = ["float", "int"] as const;
const NUMBERS = ["float", "int", "uint"] as const;

const each = (
  names: readonly OperationName[],
  kinds: readonly ScalarKind[],
  forms: string,
  only?: 300,
): [string, Builtin][] => names.map((name) => [name, generic(kinds, forms, name, only)]);

/** GPU compilers turn a mix by a step into a choice, and shaders leave a NaN in the side that is not chosen. */
function mix(a: Expr, b: Expr, share: Expr): Expr {
  const { builder, value } = share;
  if (!isFloat(share.type)) return share.select(b, a);
  if (value.kind !== "operation" || value.operation !== "step") return a.mix(b, share);
  const [edge, x] = value.operands;
  return builder.apply("lt", x, edge).select(a, b);
}

const modf: Builtin = {
  ...generic(FLOATS, "TT", "trunc", 300),
  output: 1,
  lower(_, [x, whole, ...rest]) {
    const fits = x instanceof Expr && whole instanceof Ref && whole.type === x.type && rest.length === 0;
    if (!fits || x.type !== vectorOf("float", sizeOf(x.type))) return undefined;
    const truncated = x.trunc();
    whole.set(truncated);
    return x.sub(truncated);
  },
};

export const BUILTINS: ReadonlyMap<string, Builtin> = new Map([
  ...each(["radians", "degrees", "sin", "cos", "tan", "asin", "acos", "exp", "log", "exp2", "log2"], FLOATS, "T"),
  ...each(["sqrt", "inversesqrt", "floor", "ceil", "fract", "length", "normalize"], FLOATS, "T"),
  ...each(["dFdx", "dFdy", "fwidth"], FLOATS, "T"),
  ...each(["sinh", "cosh", "tanh", "asinh", "acosh", "atanh", "trunc", "round", "isnan", "isinf"], FLOATS, "T", 300),
  ...each(["floatBitsToInt", "floatBitsToUint"], FLOATS, "T", 300),
  ...each(["intBitsToFloat"], ["int"], "T", 300),
  ...each(["uintBitsToFloat"], ["uint"], "T", 300),
  ...each(["pow", "distance", "dot", "reflect"], FLOATS, "TT"),
  ...each(["abs", "sign"], SIGNED, "T"),
  ...each(["min", "max"], NUMBERS, "TT Ts"),
  ...each(["clamp"], NUMBERS, "TTT Tss"),
  ...each(["mod"], FLOATS, "TT Ts"),
  ...each(["step"], FLOATS, "TT sT"),
  ...each(["smoothstep"], FLOATS, "TTT ssT"),
  ...each(["faceforward"], FLOATS, "TTT"),
  ...each(["refract"], FLOATS, "TTs"),
  ...each(["any", "all", "not"], ["bool"], "V"),
  ["atan", generic(FLOATS, "T TT", (y, x) => (x ? y.atan2(x) : y.atan()))],
  ["mix", generic(FLOATS, "TTT TTs TTB", mix)],
  ["roundEven", generic(FLOATS, "T", "round", 300)],
  ["modf", modf],
  ["lessThan", generic(NUMBERS, "VV", "lt")],
  ["lessThanEqual", generic(NUMBERS, "VV", "le")],
  ["greaterThan", generic(NUMBERS, "VV", "gt")],
  ["greaterThanEqual", generic(NUMBERS, "VV", "ge")],
  ["equal", generic([...NUMBERS, "bool"], "VV", "eq")],
  ["notEqual", generic([...NUMBERS, "bool"], "VV", "ne")],
  ["matrixCompMult", generic(FLOATS, "MM", "mul")],
  exact("cross", "(vec3, vec3)"),
  exact("outerProduct", "(vecN, vecM)", 300),
  exact("transpose", "(matNxM)", 300),
  exact("determinant", "(matN)", 300),
  exact("inverse", "(matN)", 300),
  ...(["Snorm", "Unorm", "Half"] as const).flatMap((format) => [
    exact(`pack${format}2x16`, "(vec2)", 300),
    exact(`unpack${format}2x16`, "(uint)", 300),
  ]),
]);
