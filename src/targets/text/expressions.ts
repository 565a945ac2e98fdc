import { isConstant } from "../../ir/constants.ts";
import type { Block, Call, Instruction, Operation, Place, Step, Value, Variable } from "../../ir/nodes.ts";
import { type BasicType, partCountOf, partTypeOf, type Type } from "../../ir/types.ts";
import { type Code, call, postfix, primary } from "./code.ts";
import type { Count } from "./counting.ts";
import type { Module } from "./module.ts";
import type { Names } from "./names.ts";
import { needsColumns, partwise, type Site, typed } from "./spelling.ts";
import type { Usage } from "./usage.ts";

/** A longer expression is given a name, which also keeps nesting within what compilers accept. */
const LONGEST_INLINED = 90;

/** A name with its members and swizzles, which costs nothing to repeat. */
const PATH = /^(\(\*\w+\))?[\w.]*$/;

/** The text of a value that is not written yet, and is right for as long as nothing that it reads changes. */
interface Deferred {
  readonly code: Code;
  readonly reads: ReadonlySet<Variable>;
  usesLeft: number;
}

function hintFor(value: Value | Variable): string {
  if ("name" in value && value.name) return value.name;
  if (!("kind" in value)) return "v";
  if (value.kind === "load") return value.place.variable.name;
  if (value.kind === "call") return `${value.callee.name}Result`;
  return value.kind === "sample" ? "texel" : "v";
}

/**
 * Turns one function's instructions back into expressions. A value's text waits for its use, and is written to a
 * temporary only if it is needed twice, is needed in another block, or is about to be changed by a store.
 */
export class Expressions {
  /** The text that stands for each local, and for each value that has a name. */
  readonly named = new Map<Value | Variable, Code>();
  /** The counted loops whose bodies are being written. */
  readonly counts: Count[] = [];
  /** The lines of the block being written. */
  private lines: string[] = [];
  private readonly deferred = new Map<Value | Variable, Deferred>();
  /** The variables that the text taken within the present `track` reads. */
  private reads = new Set<Variable>();
  private readonly module: Module;
  private readonly usage: Usage;
  private readonly names: Names;

  constructor(module: Module, usage: Usage, names: Names) {
    this.module = module;
    this.usage = usage;
    this.names = names;
  }

  emit(lines: string | readonly string[]): void {
    for (const line of [lines].flat()) this.lines.push(line);
  }

  /** Gives the lines that `write` emits, without adding them to the present block. */
  collect(write: () => void): string[] {
    const outer = this.lines;
    const lines: string[] = [];
    this.lines = lines;
    write();
    this.lines = outer;
    return lines;
  }

  /** The text for one use of a value or a variable. */
  take(used: Value | Variable): Code {
    const deferred = this.deferred.get(used);
    if (deferred) {
      if (--deferred.usesLeft === 0) this.deferred.delete(used);
      for (const variable of deferred.reads) this.reads.add(variable);
      return deferred.code;
    }
    if ("kind" in used && isConstant(used)) return this.module.constant(used);
    if ("space" in used) this.reads.add(used);
    return this.named.get(used) ?? primary(this.module.nameOf(used as Variable));
  }

  hold(code: Code, type: Type, hint = "v"): Code {
    const name = this.names.claim(hint);
    this.emit(`${this.module.declare("value", name, type, code)};`);
    return primary(name);
  }

  /** Gives what `spell` gives, and the variables that the text it takes reads. */
  track<T>(spell: () => T): [T, Set<Variable>] {
    const outer = this.reads;
    const reads = new Set<Variable>();
    this.reads = reads;
    const result = spell();
    this.reads = outer;
    return [result, reads];
  }

  /** Records the text of a value of `block`: to be written at its uses if it can be, or else now. */
  settle(value: Value | Variable, block: Block, [code, reads]: [Code, Set<Variable>], when?: "now" | "later"): void {
    const uses = this.usage.uses.get(value);
    if (!uses) return;
    const hasName = "kind" in value && "name" in value && value.name !== undefined;
    const fits = uses.count === 1 && uses.block === block && !hasName && code.text.length <= LONGEST_INLINED;
    if (when ? when === "later" : PATH.test(code.text) || fits)
      this.deferred.set(value, { code, reads, usesLeft: uses.count });
    else this.named.set(value, this.hold(code, value.type, hintFor(value)));
  }

  /** Writes out the waiting values that a change to these variables would spoil. */
  beforeWriting(variables: ReadonlySet<Variable>): void {
    for (const [value, { code, reads }] of this.deferred) {
      if (![...reads].some((variable) => variables.has(variable))) continue;
      this.deferred.delete(value);
      this.named.set(value, this.hold(code, value.type, hintFor(value)));
    }
  }

  /** With `fixesIndices`, the text means the same place whatever is written later. */
  place({ variable, path }: Place, fixesIndices = false): Code {
    let { type } = variable;
    return path.reduce((code, step) => {
      const part = this.step(code, type, step, fixesIndices);
      type = partTypeOf(type, step.kind === "part" ? step.part : 0);
      return part;
    }, this.take(variable));
  }

  spell(instruction: Exclude<Instruction, Call>): Code {
    const { module } = this;
    switch (instruction.kind) {
      case "operation":
        return this.operation(instruction);
      case "construct":
        return call(module.typeName(instruction.type), ...instruction.operands.map((part) => this.take(part)));
      case "extract":
        return this.step(this.take(instruction.base), instruction.base.type, instruction.step);
      case "load":
        return this.place(instruction.place);
      case "bufferLoad":
        return module.bufferLoad(instruction.buffer, this.take(instruction.index));
      case "sample":
        return module.sample(
          instruction,
          instruction.operands.map((operand) => this.take(operand)),
        );
    }
  }

  private step(base: Code, type: Type, step: Step, fixesIndex = false): Code {
    if (step.kind === "swizzle") return postfix(base, `.${step.components.map((i) => "xyzw"[i]).join("")}`);
    if (step.kind === "index") {
      const index = this.clamped(step.index, partCountOf(type));
      return postfix(base, `[${(fixesIndex ? this.hold(index, step.index.type, "index") : index).text}]`);
    }
    if (type.kind === "struct") return postfix(base, `.${this.module.memberName(type, step.part)}`);
    return postfix(base, type.kind === "vector" ? `.${"xyzw"[step.part]}` : `[${step.part}]`);
  }

  private clamped(index: Value, length: number): Code {
    const code = this.take(index);
    const count = this.counts.find(({ counter }) => this.named.get(counter)?.text === code.text);
    if (count?.values.every((value) => value >= 0 && value < length)) return code;
    return this.module.clampIndex(code, index.type, length - 1);
  }

  private operation(instruction: Operation): Code {
    const { module } = this;
    const operands = instruction.operands.map((operand) => typed(this.take(operand), operand));
    const site: Site = {
      instruction,
      operation: instruction.operation,
      type: instruction.type as BasicType,
      operands,
      typeName: module.typeName,
      hold: (operand) =>
        !operand.numbers && PATH.test(operand.text)
          ? operand
          : { ...this.hold(operand, operand.type, "k"), type: operand.type },
      helper: (key, define) => module.helper(key, define),
    };
    if (module.checksConstants && instruction.operands.every(isConstant)) operands[0] = site.hold(operands[0]);
    return (needsColumns(instruction) ? partwise : module.spellings[instruction.operation])(site);
  }
}
