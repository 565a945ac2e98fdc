/** Follows every NaN and infinity of a replay from the operation that made it, word by word, to the colour. */
import type { Holder } from "../analysis/holders.ts";
import type { Span } from "../diagnostics/span.ts";
import { clampIndex } from "../interpreter/memory.ts";
import type { Observer, WordsOf } from "../interpreter/options.ts";
import { numbersOf } from "../ir/constants.ts";
import type { Call, Instruction, Operation, Place, Statement, Step, Value } from "../ir/nodes.ts";
import { offsetOf, partCountOf, partTypeOf, sizeOf, type Type } from "../ir/types.ts";

export interface Birth {
  readonly value: number;
  readonly span?: Span;
  /** A constant was folded before the replay, and an input was made elsewhere. */
  readonly origin: "constant" | "input" | { readonly operation: Operation["operation"]; readonly operands: number[][] };
  /** The infinity that a NaN was made from. */
  readonly from?: Birth;
}

/** For each word of a holder, where it was born, unless it is finite. */
type Births = (Birth | undefined)[];

/** The words that a path picks from a flat layout. */
function offsetsOf(whole: Type, path: readonly Step[], wordsOf: WordsOf): number[] {
  let [type, start] = [whole, 0];
  for (const step of path) {
    if (step.kind === "swizzle") return step.components.map((component) => start + component);
    const part = step.kind === "part" ? step.part : clampIndex(numbersIn(step.index, wordsOf)[0], partCountOf(type));
    start += offsetOf(type, part);
    type = partTypeOf(type, part);
  }
  return Array.from({ length: sizeOf(type) }, (_, i) => start + i);
}

const numbersIn = (value: Value, wordsOf: WordsOf): number[] =>
  numbersOf({ kind: "constant", type: value.type, words: wordsOf(value) });

export class BirthTracker implements Observer {
  /** Those of the value that was last returned: after a replay, the colour. */
  returned: Births = [];
  private readonly births = new Map<Holder, Births>();

  readonly statement = (statement: Statement, wordsOf: WordsOf): void => {
    const { span } = statement;
    switch (statement.kind) {
      case "declare":
        this.births.set(statement.variable, statement.initial ? this.of(statement.initial, span) : []);
        break;
      case "store":
        this.write(statement.place, this.of(statement.value, span), wordsOf);
        break;
      case "return":
        this.returned = statement.value ? this.of(statement.value, span) : [];
        break;
      default:
        if ("type" in statement && statement.kind !== "distinct")
          this.births.set(statement, this.made(statement, wordsOf));
    }
  };

  readonly enter = ({ callee, operands, span }: Call, wordsOf: WordsOf): void => {
    callee.parameters.forEach((parameter, i) => {
      const operand = operands[i];
      const given = operand.kind === "place" ? this.read(operand, wordsOf) : this.of(operand, span);
      this.births.set(parameter, parameter.direction === "out" ? [] : given);
    });
  };

  readonly leave = ({ callee, operands }: Call, wordsOf: WordsOf): void => {
    operands.forEach((operand, i) => {
      if (operand.kind === "place") this.write(operand, this.births.get(callee.parameters[i]) ?? [], wordsOf);
    });
  };

  /** A copy, with a place for every word. */
  private of(value: Value, span: Span | undefined): Births {
    if (value.kind === "constant") {
      return numbersOf(value).map((each) =>
        Number.isFinite(each) ? undefined : { value: each, span, origin: "constant" },
      );
    }
    const births = this.births.get(value);
    return Array.from({ length: sizeOf(value.type) }, (_, i) => births?.[i]);
  }

  private read({ variable, path }: Place, wordsOf: WordsOf): Births {
    return offsetsOf(variable.type, path, wordsOf).map((offset) => this.births.get(variable)?.[offset]);
  }

  private write({ variable, path }: Place, given: Births, wordsOf: WordsOf): void {
    const births = this.births.get(variable) ?? [];
    for (const [i, offset] of offsetsOf(variable.type, path, wordsOf).entries()) births[offset] = given[i];
    this.births.set(variable, births);
  }

  private made(instruction: Instruction, wordsOf: WordsOf): Births {
    const values = numbersIn(instruction, wordsOf);
    if (values.every(Number.isFinite)) return [];
    const moved = instruction.kind === "operation" ? undefined : this.moved(instruction, wordsOf);
    return values.map((value, i): Birth | undefined => {
      if (Number.isFinite(value)) return undefined;
      if (instruction.kind === "operation") return this.computed(instruction, value, i, wordsOf);
      return moved?.[moved.length === 1 ? 0 : i] ?? { value, span: instruction.span, origin: "input" };
    });
  }

  private moved(instruction: Instruction, wordsOf: WordsOf): Births {
    switch (instruction.kind) {
      case "load":
        return this.read(instruction.place, wordsOf);
      case "extract": {
        const { base, step, span } = instruction;
        const births = this.of(base, span);
        return offsetsOf(base.type, [step], wordsOf).map((offset) => births[offset]);
      }
      case "construct":
        return instruction.operands.flatMap((operand) => this.of(operand, instruction.span));
      case "call":
        return this.returned;
      case "sample": {
        const birth = instruction.operands.flatMap((operand) => this.of(operand, instruction.span)).find(Boolean);
        return [birth];
      }
      default:
        return [];
    }
  }

  /** A NaN comes from a NaN and an infinity from an infinity, in the same component if there is one there. */
  private computed(
    { operation, operands, span }: Operation,
    value: number,
    component: number,
    wordsOf: WordsOf,
  ): Birth {
    const given = operands.map((operand) => numbersIn(operand, wordsOf));
    const chosen = operation === "select" ? [operands[(given[0][component] ?? given[0][0]) ? 1 : 2]] : operands;
    const all = chosen.map((operand) => this.of(operand, span));
    const inherited = [...all.map((births) => births[births.length === 1 ? 0 : component]), ...all.flat()];
    const alike = inherited.find((birth) => birth && Number.isNaN(birth.value) === Number.isNaN(value));
    return alike ?? { value, span, origin: { operation, operands: given }, from: inherited.find(Boolean) };
  }
}
