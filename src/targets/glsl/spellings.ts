import { vectorOf } from "../../ir/types.ts";
import { binary, call, not, primary, ternary, unary } from "../text/code.ts";
import {
  builtin,
  convert,
  infix,
  mapped,
  partwise,
  polyfill,
  SHARED_SPELLINGS,
  type Site,
  type Spelling,
  type Spellings,
  shiftCount,
  widened,
} from "../text/spelling.ts";

const sameName = builtin();

const comparison =
  (operator: string, name: string): Spelling =>
  (site) =>
    site.type.kind === "scalar" ? infix(operator)(site) : call(name, ...widened(site));

/** GLSL has no logical operators on vectors, so those go through integers. */
const bitwise =
  (operator: string, logical: string): Spelling =>
  (site) => {
    const { type } = site;
    if (type.scalar !== "bool") return infix(operator)(site);
    if (type.kind !== "vector") return infix(logical)(site);
    const [a, b] = site.operands.map((operand) => convert(site, vectorOf("uint", type.length), operand));
    return convert(site, type, binary(a, operator, b));
  };

const shift =
  (operator: string): Spelling =>
  (site) => {
    const [value, count] = widened(site, [1]);
    const mask = primary(count.type.scalar === "uint" ? "31u" : "31");
    return binary(value, operator, count.numbers ? shiftCount(site, count.numbers) : binary(count, "&", mask));
  };

const hasPositiveDivisor = ({ operands }: Site): boolean => operands[1].numbers?.every((number) => number > 0) ?? false;

const nonzero = polyfill((type, a) => a.add(a.eq(0)[type.scalar === "int" ? "toInt" : "toUint"]()), "nonzero");

/** GLSL leaves integer division by zero undefined. Dividing by one in its place gives the IR's results. */
const division =
  (operator: string): Spelling =>
  (site) => {
    const [a, b] = site.operands;
    const isSafe = site.type.scalar === "float" || hasPositiveDivisor(site);
    return binary(a, operator, isSafe ? b : nonzero({ ...site, type: b.type, operands: [b] }));
  };

/** It leaves `%` undefined for negative operands too, and drivers differ. */
const signedRemainder = polyfill((_, a, b) => a.sub(a.div(b).mul(b.add(b.eq(0).toInt()))));

export const SPELLINGS: Spellings = {
  ...SHARED_SPELLINGS,
  div: division("/"),
  rem: (site) => (site.type.scalar === "int" ? signedRemainder : division("%"))(site),
  neg: ({ operands: [a] }) => unary("-", a),

  eq: comparison("==", "equal"),
  ne: comparison("!=", "notEqual"),
  lt: comparison("<", "lessThan"),
  le: comparison("<=", "lessThanEqual"),
  gt: comparison(">", "greaterThan"),
  ge: comparison(">=", "greaterThanEqual"),

  and: bitwise("&", "&&"),
  or: bitwise("|", "||"),
  xor: bitwise("^", "!="),
  not: ({ type, operands: [a] }) =>
    type.scalar !== "bool" ? unary("~", a) : type.kind === "scalar" ? not(a) : call("not", a),
  shl: shift("<<"),
  shr: shift(">>"),
  select: (site) => {
    const [condition, accept, reject] = widened(site, [0]);
    if (condition.type.kind === "scalar") return ternary(condition, accept, reject);
    return site.type.scalar === "float" ? call("mix", reject, accept, condition) : partwise(site);
  },

  floatBitsToInt: sameName,
  floatBitsToUint: sameName,
  intBitsToFloat: sameName,
  uintBitsToFloat: sameName,

  min: mapped([1]),
  max: mapped([1]),
  clamp: mapped([1, 2]),
  round: builtin("roundEven"),
  mod: mapped([1]),
  step: mapped([0]),
  smoothstep: mapped([0, 1]),
  isnan: sameName,
  isinf: sameName,
  inversesqrt: sameName,
  atan2: mapped([], "atan"),

  dot: sameName,
  normalize: sameName,
  faceforward: sameName,
  reflect: sameName,
  refract: sameName,
  outerProduct: sameName,
  inverse: sameName,

  packSnorm2x16: sameName,
  packUnorm2x16: sameName,
  packHalf2x16: sameName,
  unpackSnorm2x16: sameName,
  unpackUnorm2x16: sameName,
  unpackHalf2x16: sameName,

  dFdx: sameName,
  dFdy: sameName,
  fwidth: sameName,
};
