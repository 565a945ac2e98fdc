/** Algebra that changes no bit of any result, so that what is folded and what is not always agree. */
import type { Primitive } from "../ir/primitives.ts";
import { floatOfWord, wordOfFloat } from "../ir/words.ts";
import { isFloating, type Value } from "./nodes.ts";

export interface Algebra {
  /** Stands for a value that no active lane will read. */
  readonly unset: Value;
  constant(word: number): Value;
  apply(op: Primitive, ...args: Value[]): Value;
}

type Rule = (algebra: Algebra, a: Value, b: Value, c: Value) => Value | false | undefined;

const is = (value: Value, word: number): boolean => value.op === "constant" && value.immediate === word;
const [ONE, MINUS_ONE, MINUS_ZERO] = [1, -1, -0].map(wordOfFloat);

/** The reciprocal of a constant, where multiplying by it is exactly dividing. */
function exactReciprocalOf({ op, immediate }: Value): number | undefined {
  const exponent = (immediate >>> 23) & 0xff;
  const isPowerOfTwo = op === "constant" && (immediate & 0x7fffff) === 0 && exponent > 0 && exponent < 254;
  return isPowerOfTwo ? wordOfFloat(1 / floatOfWord(immediate)) : undefined;
}

/** The rule for a fused operation, given how it joins its product to its third operand. */
const fused =
  (join: (algebra: Algebra, product: Value, c: Value) => Value, negated?: Primitive): Rule =>
  (algebra, a, b, c) => {
    const product = a.op === "constant" && b.op === "constant" && floatOfWord(a.immediate) * floatOfWord(b.immediate);
    const isExact = is(b, ONE) || is(b, MINUS_ONE) || (product !== false && Math.fround(product) === product);
    if (isExact) return join(algebra, algebra.apply("fmul", a, b), c);
    if (negated && a.op === "fneg") return algebra.apply(negated, a.args[0], b, c);
    return negated && b.op === "fneg" && !isFloating(b) && algebra.apply(negated, a, b.args[0], c);
  };

/** Whether `condition ? a : b` is the lesser or the greater of the two, with `b` winning ties and NaNs. */
function extremeOf({ op, args: [left, right] }: Value, a: Value, b: Value): Primitive | false {
  if (op !== "flt" && op !== "fgt") return false;
  if (left === a && right === b) return op === "flt" ? "fmin" : "fmax";
  return left === b && right === a && (op === "flt" ? "fmax" : "fmin");
}

const shift: Rule = (_, a, b) => is(b, 0) && a;
const idempotent: Rule = (_, a, b) => a === b && a;

/** The operands of a commutative operation arrive in order, with the most uniform last. */
export const RULES: Partial<Record<Primitive, Rule>> = {
  copy: (_, a) => a,
  fadd: (algebra, a, b) => {
    if (is(b, MINUS_ZERO)) return a;
    if (b.op === "fneg") return algebra.apply("fsub", a, b.args[0]);
    return a.op === "fneg" && algebra.apply("fsub", b, a.args[0]);
  },
  fsub: (algebra, a, b) => (is(b, 0) ? a : b.op === "fneg" && algebra.apply("fadd", a, b.args[0])),
  fmul: (algebra, a, b) => {
    if (is(b, ONE)) return a;
    if (is(b, MINUS_ONE)) return algebra.apply("fneg", a);
    if (a.op !== "fneg") return undefined;
    return (
      (b.op === "fneg" || (isFloating(b) && !isFloating(a))) &&
      algebra.apply("fmul", a.args[0], algebra.apply("fneg", b))
    );
  },
  fdiv: (algebra, a, b) => {
    const reciprocal = exactReciprocalOf(b);
    return reciprocal !== undefined && algebra.apply("fmul", a, algebra.constant(reciprocal));
  },
  fmadd: fused((algebra, product, c) => algebra.apply("fadd", product, c), "fnmadd"),
  fnmadd: fused((algebra, product, c) => algebra.apply("fsub", c, product), "fmadd"),
  fmsub: fused((algebra, product, c) => algebra.apply("fsub", product, c)),
  fneg: (_, a) => a.op === "fneg" && a.args[0],
  fabs: (algebra, a) => (a.op === "fneg" || a.op === "fabs") && algebra.apply("fabs", a.args[0]),
  ffloor: (_, a) => (a.op === "ffloor" || a.op === "itof") && a,
  fmin: idempotent,
  fmax: idempotent,

  iadd: (_, a, b) => is(b, 0) && a,
  isub: (_, a, b) => is(b, 0) && a,
  imul: (algebra, a, b) => {
    const factor = b.immediate;
    if (b.op !== "constant" || factor & (factor - 1)) return undefined;
    return factor === 0 ? b : algebra.apply("shl", a, algebra.constant(31 - Math.clz32(factor)));
  },
  shl: shift,
  shr: shift,
  sar: shift,

  and: (algebra, a, b) => {
    if (is(b, 0)) return algebra.constant(0);
    if (is(b, -1) || a === b) return a;
    if (b.op === "not") return algebra.apply("andNot", a, b.args[0]);
    return a.op === "not" && algebra.apply("andNot", b, a.args[0]);
  },
  andNot: (algebra, a, b) => {
    if (is(a, 0) || a === b) return algebra.constant(0);
    if (is(a, -1)) return algebra.apply("not", b);
    return (b.op === "constant" || b.op === "not") && algebra.apply("and", a, algebra.apply("not", b));
  },
  or: (_, a, b) => (is(b, 0) || a === b ? a : is(b, -1) && b),
  xor: (algebra, a, b) => (is(b, 0) ? a : is(b, -1) && algebra.apply("not", a)),
  not: (_, a) => a.op === "not" && a.args[0],
  select: (algebra, condition, a, b) => {
    if (condition.op === "constant") return condition.immediate ? a : b;
    if (a === b || b === algebra.unset) return a;
    if (a === algebra.unset) return b;
    if (condition.op === "not") return algebra.apply("select", condition.args[0], b, a);
    const extreme = extremeOf(condition, a, b);
    if (extreme) return algebra.apply(extreme, b, a);
    if (is(b, 0)) return algebra.apply("and", a, condition);
    if (is(a, 0)) return algebra.apply("andNot", b, condition);
    return is(a, -1) && algebra.apply("or", b, condition);
  },
};

/** Those whose first two operands can trade places. */
export const COMMUTATIVE: ReadonlySet<string> = new Set<Primitive>([
  ...(["fadd", "fmul", "fmadd", "fmsub", "fnmadd", "feq", "fne"] as const),
  ...(["iadd", "imul", "imin", "imax", "umin", "umax", "ieq", "and", "or", "xor"] as const),
]);
