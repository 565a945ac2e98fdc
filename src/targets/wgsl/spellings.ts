import { definitionOf } from "../../builtins/definitions.ts";
import type { IrFunction } from "../../ir/nodes.ts";
import { nameOf, sizeOf, VEC2, vectorOf } from "../../ir/types.ts";
import { binary, call, not, postfix, primary, unary } from "../text/code.ts";
import {
  builtin,
  convert,
  infix,
  mapped,
  polyfill,
  SHARED_SPELLINGS,
  type Site,
  type Spelling,
  type Spellings,
  shiftCount,
  widened,
} from "../text/spelling.ts";

/** What WGSL lacks is written out from the definition that the CPU runs. */
const defined: Spelling = ({ instruction, operation, type, operands, helper }) => {
  const key = [operation, ...operands.map((operand) => nameOf(operand.type))].join("_");
  const define = (): IrFunction => ({
    ...definitionOf(instruction),
    name: `${operation}_${nameOf(type)}`,
  });
  return call(helper(key, define), ...operands);
};

/** An operator whose operands must have one shape. */
const matched =
  (operator: string): Spelling =>
  (site) => {
    const [a, b] = widened(site);
    return binary(a, operator, b);
  };

const bitwise =
  (operator: string, logical: string): Spelling =>
  (site) =>
    matched(site.type.scalar === "bool" && (site.type.kind === "scalar" || operator === "^") ? logical : operator)(
      site,
    );

const shift =
  (operator: string): Spelling =>
  (site) => {
    const [value, count] = widened(site);
    const unsigned = vectorOf("uint", sizeOf(site.type));
    const numbers =
      count.numbers &&
      Array.from({ length: sizeOf(unsigned) }, (_, i) => count.numbers?.at(i % count.numbers.length) ?? 0);
    return binary(
      value,
      operator,
      numbers ? shiftCount(site, numbers, "u") : count.type === unsigned ? count : convert(site, unsigned, count),
    );
  };

/** At run time WGSL divides by zero as the IR does, but it refuses to see a constant zero. */
const division =
  (operator: string): Spelling =>
  ({ type, operands: [a, b], hold }) =>
    binary(a, operator, type.scalar !== "float" && b.numbers?.includes(0) ? hold(b) : b);

/** Whether two operands are constants, and each component of the first is below that of the second. */
function areAscending({ type, operands }: Site, first: number): boolean {
  const [low, high] = [operands[first].numbers, operands[first + 1].numbers];
  if (!low || !high) return false;
  return Array.from({ length: sizeOf(type) }, (_, i) => (low[i] ?? low[0]) < (high[i] ?? high[0])).every(Boolean);
}

/** WGSL's geometric functions take no scalars, so a scalar stands in as a vector along x. */
const geometric =
  (vectors: number, name?: string): Spelling =>
  (site) => {
    if (site.operands[0].type.kind === "vector") return builtin(name)(site);
    const operands = site.operands.map((operand, i) =>
      i < vectors ? convert(site, VEC2, operand, primary("0.0")) : operand,
    );
    return postfix(call(name ?? site.operation, ...operands), ".x");
  };

/** Compares a float's bits with infinity's. A compiler may assume that floats are finite, and fold any other test away. */
const magnitudeIs = (comparison: "gt" | "eq"): Spelling =>
  polyfill((_, x) => x.floatBitsToInt().and(0x7fffffff)[comparison](0x7f800000));

const bitcast: Spelling = ({ type, operands, typeName }) => call(`bitcast<${typeName(type)}>`, ...operands);

export const SPELLINGS: Spellings = {
  ...SHARED_SPELLINGS,
  div: division("/"),
  rem: division("%"),
  neg: ({ type, operands: [a] }) => (type.scalar === "uint" ? binary(primary("0u"), "-", a) : unary("-", a)),

  eq: matched("=="),
  ne: matched("!="),
  lt: matched("<"),
  le: matched("<="),
  gt: matched(">"),
  ge: matched(">="),

  and: bitwise("&", "&&"),
  or: bitwise("|", "||"),
  xor: bitwise("^", "!="),
  not: ({ type, operands: [a] }) => (type.scalar === "bool" ? not(a) : unary("~", a)),
  shl: shift("<<"),
  shr: shift(">>"),
  select: (site) => {
    const [condition, accept, reject] = widened(site, [0]);
    return call("select", reject, accept, condition);
  },

  floatBitsToInt: bitcast,
  floatBitsToUint: bitcast,
  intBitsToFloat: bitcast,
  uintBitsToFloat: bitcast,

  min: mapped(),
  max: mapped(),
  // With its limits the wrong way round, WGSL's own clamp is an error or may give their median.
  clamp: (site) => {
    const [x, low, high] = widened(site);
    return areAscending(site, 1) ? call("clamp", x, low, high) : call("min", call("max", x, low), high);
  },
  round: builtin(),
  mod: defined,
  step: mapped(),
  smoothstep: (site) => (areAscending(site, 0) ? mapped() : defined)(site),
  isnan: magnitudeIs("gt"),
  isinf: magnitudeIs("eq"),
  inversesqrt: builtin("inverseSqrt"),
  atan2: mapped(),

  dot: (site) => (site.operands[0].type.kind === "scalar" ? infix("*") : builtin())(site),
  normalize: geometric(1),
  faceforward: geometric(3, "faceForward"),
  reflect: geometric(2),
  refract: geometric(2),
  outerProduct: defined,
  inverse: defined,

  packSnorm2x16: builtin("pack2x16snorm"),
  packUnorm2x16: builtin("pack2x16unorm"),
  packHalf2x16: builtin("pack2x16float"),
  unpackSnorm2x16: builtin("unpack2x16snorm"),
  unpackUnorm2x16: builtin("unpack2x16unorm"),
  unpackHalf2x16: builtin("unpack2x16float"),

  dFdx: builtin("dpdxFine"),
  dFdy: builtin("dpdyFine"),
  fwidth: builtin("fwidthFine"),
};
