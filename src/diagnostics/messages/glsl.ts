import { didYouMean } from "../suggest.ts";

const list = (types: readonly string[]): string => `(${types.join(", ")})`;

/** Explains a mismatch that other languages would have bridged. */
function conversionHint(types: readonly string[]): string {
  const has = (pattern: RegExp): boolean => types.some((type) => pattern.test(type));
  const [float, int, uint] = [/\b(float|vec|mat)/, /\b(int|ivec)/, /\b(uint|uvec)/].map(has);
  if (float && (int || uint))
    return " GLSL ES never converts between int and float: write `1.0` for `1`, or use `float(…)` or `int(…)`.";
  return int && uint
    ? " GLSL ES never converts between int and uint: write `1u` for `1`, or use `uint(…)` or `int(…)`."
    : "";
}

const RENAMED: Readonly<Record<string, string>> = {
  texture2D: "texture",
  textureCube: "texture",
  texture2DLodEXT: "textureLod",
  atan2: "atan",
  float2: "vec2",
  float3: "vec3",
  float4: "vec4",
  lerp: "mix",
  frac: "fract",
  fmod: "mod",
  rsqrt: "inversesqrt",
  iGlobalTime: "iTime",
};

export const undeclared = (name: string, known: Iterable<string>): string =>
  `\`${name}\` is not declared.${Object.hasOwn(RENAMED, name) ? ` Did you mean \`${RENAMED[name]}\`?` : didYouMean(name, known)}`;
export const redeclared = (name: string, where: string): string => `\`${name}\` is already declared, at ${where}.`;
export const notAValue = (name: string, kind: string): string => `\`${name}\` is a ${kind}, not a value.`;
export const notAType = (name: string, kind: string): string => `\`${name}\` is a ${kind} here, not a type.`;
export const notAFunction = (name: string, where: string): string =>
  `\`${name}\` cannot be called, because it is the variable declared at ${where}.`;
export const notCallable = (): string => "Only a function or a type can be called. Is an operator missing?";

export const typeMismatch = (expected: string, given: string): string =>
  `Expected \`${expected}\` here, but this is \`${given}\`.${conversionHint([expected, given])}`;
export const branchMismatch = (accept: string, reject: string): string =>
  `The two sides of \`?:\` must have one type, but are \`${accept}\` and \`${reject}\`.${conversionHint([accept, reject])}`;
export const noOperator = (operator: string, types: readonly string[]): string =>
  `There is no \`${operator}\` for ${types.map((type) => `\`${type}\``).join(" and ")}.${
    operator === "%" && /^(float|vec)/.test(types[0]) ? " Use `mod(x, y)` for floats." : conversionHint(types)
  }`;
export const samplerAsValue = (type: string): string =>
  `A \`${type}\` can only be passed to a function: it cannot be computed with, assigned or chosen.`;
export const notAssignable = (): string => "This is not a variable, so it cannot be changed.";
export const readOnly = (name: string, qualifier: string): string =>
  `\`${name}\` is declared \`${qualifier}\`, so it cannot be changed.`;
export const repeatedComponent = (): string => "A swizzle that repeats a component cannot be changed.";
export const noMember = (type: string, name: string, members: Iterable<string>): string =>
  `\`${type}\` has no member \`${name}\`.${didYouMean(name, members)}`;
export const badSwizzle = (type: string, name: string, sets: readonly string[]): string =>
  `\`${type}\` has no \`.${name}\`. Pick up to four letters from one of ${sets.map((set) => `\`${set}\``).join(", ")}.`;
export const notIndexable = (type: string): string => `\`${type}\` cannot be indexed.`;
export const badIndex = (type: string): string =>
  `An index must be \`int\` or \`uint\`, but this is \`${type}\`.${type === "float" ? " Use `int(…)`." : ""}`;
export const missingIndex = (): string => "The index is missing.";
export const indexOutOfRange = (index: number, type: string): string => `\`${type}\` has no index ${index}.`;
export const badMethod = (): string => "The only method in GLSL ES is `.length()`, on an array.";

export const notConstant = (): string =>
  "This must be a constant expression: literals, `const` variables and built-in functions of them.";
export const globalNotConstant = (): string =>
  "A global's initial value must be a constant expression. Assign it at the start of the main function, or use a `#define`.";
export const notAnInteger = (type: string): string => `Expected \`int\` or \`uint\` here, but this is \`${type}\`.`;

export const noOverload = (name: string, given: readonly string[], forms: readonly string[]): string =>
  `\`${name}\` does not take ${list(given)}. It takes ${forms.join(" or ")}.${
    given.some((type) => /^(u?int|[iu]vec)/.test(type)) ? conversionHint([...given, ...forms]) : ""
  }`;
export const offsetOutOfRange = (): string => "A texel offset must lie between -8 and 7.";
export const notConstructible = (type: string): string => `\`${type}\` has no constructor.`;
export const badComponent = (type: string, given: string): string => `\`${type}\` cannot be made from \`${given}\`.`;
export const componentCount = (type: string, expected: number, given: number): string =>
  `\`${type}\` has ${expected} component${expected === 1 ? "" : "s"}, but gets ${given}.`;
export const matrixAmongArguments = (): string => "A matrix that is made from a matrix takes no other arguments.";

export const badArrayLength = (length: number): string => `An array needs a length of at least 1, not ${length}.`;
export const missingArrayLength = (): string => "This array needs a length.";
export const valueTooLarge = (type: string, limit: number): string =>
  `\`${type}\` is larger than the limit of ${limit} numbers in one value.`;
export const structsTooDeep = (limit: number): string => `Structs are nested here past the limit of ${limit} levels.`;
export const shaderTooLarge = (limit: number): string =>
  `This shader's expressions pass the limit of ${limit} numbers in all.`;
export const voidVariable = (): string => "Only a function's result can be `void`.";
export const misplacedQualifier = (qualifier: string): string => `\`${qualifier}\` is not allowed here.`;
export const misplacedStruct = (): string => "A struct cannot be defined here. Define it first, on its own.";
export const misplacedSampler = (type: string): string => `A \`${type}\` must be a uniform or an \`in\` parameter.`;
export const badInterfaceType = (qualifier: string, type: string): string =>
  `A fragment shader's \`${qualifier}\` variable cannot be \`${type}\`.`;
export const needsFlat = (): string => "An integer input must be declared `flat`.";
export const constWithoutValue = (name: string): string => `The constant \`${name}\` needs a value.`;
export const misplacedInitializer = (qualifier: string): string =>
  `A variable declared \`${qualifier}\` cannot have an initial value.`;
export const noPrecision = (type: string): string =>
  `\`${type}\` has no precision. Add \`precision highp ${type};\` at the top of the file.`;
export const badPrecisionType = (type: string): string => `A precision cannot be set for \`${type}\`.`;

export const builtinRedefined = (name: string): string =>
  `\`${name}\` is a built-in function, which GLSL ES 3.00 does not let a shader redefine or overload. Rename yours.`;
export const functionRedefined = (name: string, where: string): string =>
  `\`${name}\` is already defined for these parameters, at ${where}.`;
export const prototypeMismatch = (name: string, where: string): string =>
  `The result or the parameter qualifiers of \`${name}\` differ from its declaration at ${where}.`;
export const badMain = (): string => "`main` must be `void main()`.";
export const neverDefined = (name: string): string => `\`${name}\` is declared and called, but never defined.`;
export const neverReturns = (name: string, type: string): string =>
  `\`${name}\` must return a \`${type}\`, but has no \`return\`.`;
export const returnNeedsValue = (type: string): string => `This \`return\` needs a \`${type}\`.`;
export const returnFromVoid = (): string => "A `void` function cannot return a value.";
export const recursion = (names: readonly string[]): string => `GLSL does not allow recursion: ${names.join(" -> ")}.`;
export const callsTooDeep = (limit: number): string =>
  `Calls, branches and loops are nested here past the limit of ${limit} levels.`;
export const tooManyInstances = (limit: number): string =>
  `Functions are called with more than the limit of ${limit} combinations of samplers.`;

export const misplacedJump = (jump: string): string =>
  `\`${jump}\` must be inside a loop${jump === "break" ? " or a `switch`" : ""}.`;
export const repeatedLabel = (): string => "This `switch` already has this label.";
export const tooManyParameters = (limit: number): string => `A function can have at most ${limit} parameters.`;
export const tooManyMembers = (limit: number): string => `A struct can have at most ${limit} members.`;
export const memberInitializer = (): string => "A member cannot have an initial value.";
export const varyingIn300 = (): string => "GLSL ES 3.00 spells `varying` as `in`.";
export const unbindableSampler = (name: string, type: string): string =>
  `No texture can be bound to a \`${type}\`, so \`${name}\` reads as black.`;
export const tooManyUniforms = (limit: number): string => `A shader can have at most ${limit} uniforms.`;
