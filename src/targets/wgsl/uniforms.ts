import type { Variable } from "../../ir/nodes.ts";
import { arrayOf, isBasic, sizeOf, type Type, UVEC4 } from "../../ir/types.ts";

export interface UniformMember {
  readonly uniform: Variable;
  readonly name: string;
  /** The uniform's own type, or an array of words if a uniform buffer cannot hold that. */
  readonly type: Type;
  /** Where each word of the uniform's flat layout lies in the buffer, in words. */
  readonly offsets: readonly number[];
}

const roundUp = (count: number, multiple: number): number => Math.ceil(count / multiple) * multiple;

/** The words from one column or element to the next, and in each, for a type that a uniform buffer holds as it is. */
function runsOf(type: Type): { stride: number; length: number } | undefined {
  const run = type.kind === "array" ? type.element : type;
  if (!isBasic(run) || run.scalar === "bool") return undefined;
  const length = run.kind === "matrix" ? run.rows : sizeOf(run);
  const stride = length === 3 ? 4 : length;
  return type.kind === "array" && stride < 4 ? undefined : { stride, length };
}

/** The members of the struct that holds all uniforms, laid out by WGSL's rules. */
export class UniformLayout {
  readonly members: UniformMember[] = [];
  private end = 0;

  /** The size of the buffer. */
  get words(): number {
    return roundUp(Math.max(this.end, 1), 4);
  }

  add(uniform: Variable, name: string): UniformMember {
    const size = sizeOf(uniform.type);
    const runs = runsOf(uniform.type);
    const type = runs ? uniform.type : arrayOf(UVEC4, Math.ceil(size / 4));
    const { stride, length } = runs ?? { stride: 4, length: 4 };
    const start = roundUp(this.end, stride);
    const offsets = Array.from({ length: size }, (_, i) => start + Math.floor(i / length) * stride + (i % length));
    this.end = start + (type.kind === "vector" ? size : Math.ceil(size / length) * stride);
    const member = { uniform, name, type, offsets };
    this.members.push(member);
    return member;
  }
}
