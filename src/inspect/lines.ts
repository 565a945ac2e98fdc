/** Records the values that each line of source takes in a replay. */
import type { Follower, LoopRun, Run } from "../analysis/tracer.ts";
import { positionAt, type SourceFile, type Span, useSiteOf } from "../diagnostics/span.ts";
import { HOST_FILE } from "../glsl/host.ts";
import type { WordsOf } from "../interpreter/options.ts";
import { numbersOf } from "../ir/constants.ts";
import type { Parameter, Place, Statement, Value, Variable } from "../ir/nodes.ts";
import { nameOf, partTypeOf, sizeOf, type Type } from "../ir/types.ts";
import type { Word } from "../ir/words.ts";
import type { Line, LineValue } from "./report.ts";

/** A line in a fractal's inner loop runs thousands of times in one pixel. */
const VALUES_PER_LINE = 1000;
/** Anything larger is a table, and no use to read. */
const LARGEST_VALUE = 64;

interface Taken {
  readonly name: string;
  readonly type: Type;
  readonly words: readonly Word[];
  readonly loops: readonly LoopRun[];
  readonly turns: readonly number[];
}

interface Log {
  count: number;
  readonly taken: Taken[];
}

/** The front end makes variables of its own, for `?:` and the like, and their spans are not their names. */
const isUsers = ({ name, span }: Variable): boolean => span?.file.text.slice(span.start, span.end) === name;

function spell({ variable, path }: Place, wordsOf: WordsOf): string {
  let { type, name } = variable;
  for (const step of path) {
    if (step.kind === "swizzle") return `${name}.${step.components.map((component) => "xyzw"[component]).join("")}`;
    const part = step.kind === "part" ? step.part : wordsOf(step.index)[0];
    if (type.kind === "struct") name += `.${type.members[part].name}`;
    else name += type.kind === "vector" && step.kind === "part" ? `.${"xyzw"[part]}` : `[${part}]`;
    type = partTypeOf(type, part);
  }
  return name;
}

/** The value that a statement gives its line, if it gives one. */
function shownBy(statement: Statement): Value | undefined {
  switch (statement.kind) {
    case "declare":
      return isUsers(statement.variable) ? statement.initial : undefined;
    case "store":
      return isUsers(statement.place.variable) ? statement.value : undefined;
    case "return":
      return statement.value;
    case "if":
      // Those that stand for `&&`, `||` and `?:` end by setting one of the front end's variables.
      return statement.accept.slice(-1).some((last) => last.kind === "store" && !isUsers(last.place.variable))
        ? undefined
        : statement.condition;
    default:
      return undefined;
  }
}

export class LineRecorder {
  private readonly logsByFile = new Map<SourceFile, Map<number, Log>>();
  /** What each statement shows, and where: null for one that shows nothing. */
  private readonly targets = new Map<Statement | Parameter, { readonly log: Log; readonly value?: Value } | null>();

  readonly follower: Follower = (loops) => {
    const take = (log: Log, name: () => string, value: Value, wordsOf: WordsOf): void => {
      if (sizeOf(value.type) > LARGEST_VALUE || log.count++ >= VALUES_PER_LINE) return;
      const turns = loops.map(({ turn }) => turn);
      log.taken.push({ name: name(), type: value.type, words: wordsOf(value), loops: [...loops], turns });
    };
    return {
      statement: (statement, wordsOf) => {
        const { kind } = statement;
        if (kind !== "declare" && kind !== "store" && kind !== "return" && kind !== "if") return;
        const { log, value } = this.targetOf(statement, () => shownBy(statement)) ?? {};
        const name = (): string =>
          kind === "declare" ? statement.variable.name : kind === "store" ? spell(statement.place, wordsOf) : kind;
        if (log && value) take(log, name, value, wordsOf);
      },
      enter: ({ callee, operands }, wordsOf) =>
        callee.parameters.forEach((parameter, i) => {
          const operand = operands[i];
          if (operand.kind === "place") return;
          const target = this.targetOf(parameter, () => operand);
          if (target) take(target.log, () => parameter.name, operand, wordsOf);
        }),
    };
  };

  /** In order of file and line. `runs` are those of the pixel's marches. */
  linesOf(runs: readonly Run[]): Line[] {
    const marchByLoop = new Map(runs.map(({ loopRun }, march) => [loopRun, march]));
    const describe = ({ name, type, words, loops, turns }: Taken): LineValue => {
      const taken = { name, type: nameOf(type), value: numbersOf({ kind: "constant", type, words }), turns };
      const depth = loops.findLastIndex((loop) => marchByLoop.has(loop));
      const march = depth < 0 ? undefined : marchByLoop.get(loops[depth]);
      if (march === undefined) return taken;
      const step = runs[march].turns.findLastIndex((turn) => turn <= turns[depth]);
      return { ...taken, march, step: Math.max(step, 0) };
    };
    return [...this.logsByFile].flatMap(([file, logs]) =>
      [...logs]
        .filter(([, { count }]) => count > 0)
        .sort(([a], [b]) => a - b)
        .map(([line, { count, taken }]) => ({ file: file.name, line, count, values: taken.map(describe) })),
    );
  }

  private targetOf(node: Statement | Parameter, shown: () => Value | undefined): { log: Log; value?: Value } | null {
    let target = this.targets.get(node);
    if (target === undefined) {
      const value = shown();
      const log = value && node.span && this.logAt(useSiteOf(node.span));
      target = log ? { log, value } : null;
      this.targets.set(node, target);
    }
    return target;
  }

  private logAt({ file, start }: Span): Log | undefined {
    if (file.name === HOST_FILE) return undefined;
    const logs = this.logsByFile.get(file) ?? new Map<number, Log>();
    const { line } = positionAt(file, start);
    const log = logs.get(line) ?? { count: 0, taken: [] };
    this.logsByFile.set(file, logs.set(line, log));
    return log;
  }
}
