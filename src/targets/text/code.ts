/** Expressions as text. Parentheses follow WGSL's rules, which GLSL accepts too and which leave a reader in no doubt. */

/** How tightly an expression's outermost operator binds. */
export const [TERNARY, LOGICAL, BITWISE, COMPARISON, SUM, PRODUCT, UNARY, PRIMARY] = [0, 1, 2, 3, 4, 5, 6, 7];

export interface Code {
  readonly text: string;
  readonly binding: number;
  /** The outermost operator and its operands, where there is one. */
  readonly operator?: string;
  readonly operands?: readonly Code[];
}

export const primary = (text: string): Code => ({ text, binding: PRIMARY });

const atLeast = (binding: number, { text, binding: own }: Code): string => (own < binding ? `(${text})` : text);

export const postfix = (base: Code, suffix: string): Code => primary(atLeast(PRIMARY, base) + suffix);

export function call(name: string, ...operands: Code[]): Code {
  // WGSL would read `a < b, c > d` as a template list.
  const texts = operands.map((operand, i) =>
    operand.text.includes(" < ") && operands.slice(i + 1).some(({ text }) => text.includes(">"))
      ? atLeast(SUM, operand)
      : operand.text,
  );
  return primary(`${name}(${texts.join(", ")})`);
}

export function unary(operator: string, operand: Code): Code {
  return { text: operator + atLeast(PRIMARY, operand), binding: UNARY, operator, operands: [operand] };
}

export function not(condition: Code): Code {
  return condition.operator === "!" && condition.operands ? condition.operands[0] : unary("!", condition);
}

function bindingOf(operator: string): number {
  if ("*/%".includes(operator)) return PRODUCT;
  if ("+-".includes(operator)) return SUM;
  if (operator === "&&" || operator === "||") return LOGICAL;
  return /^([&|^]|<<|>>)$/.test(operator) ? BITWISE : COMPARISON;
}

export function binary(left: Code, operator: string, right: Code): Code {
  const binding = bindingOf(operator);
  const inner = binding === BITWISE ? UNARY : Math.max(binding + 1, COMPARISON);
  const chains = binding >= SUM || (left.operator === operator && /[&|^]/.test(operator));
  const text = `${atLeast(chains ? binding : inner, left)} ${operator} ${atLeast(inner, right)}`;
  return { text, binding, operator, operands: [left, right] };
}

export function ternary(condition: Code, accept: Code, reject: Code): Code {
  return { text: `${atLeast(LOGICAL, condition)} ? ${atLeast(LOGICAL, accept)} : ${reject.text}`, binding: TERNARY };
}

/** A store without its semicolon, in the shortest of `x = y`, `x += y` and, for a scalar, `x++`. */
export function assignment(target: Code, value: Code, isScalar = false): string {
  const { text, binding, operator, operands = [] } = value;
  const [left, right] = operands;
  const isUpdate = right && left.text === target.text && (binding >= SUM || binding === BITWISE);
  if (!isUpdate) return `${target.text} = ${text}`;
  if (isScalar && binding === SUM && right.text === "1") return postfix(target, `${operator}${operator}`).text;
  return `${target.text} ${operator}= ${right.text}`;
}

export const braced = (head: string, lines: readonly string[]): string[] => [
  `${head} {`,
  ...lines.map((line) => `  ${line}`),
  "}",
];
