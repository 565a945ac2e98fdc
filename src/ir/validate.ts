import type { Block, EntryPoint, IrFunction, Place, Statement, Value, Variable } from "./nodes.ts";
import { resultTypeOf } from "./operations.ts";
import { BOOL, INT, IVEC2, sizeOf, type Type, VEC2, VEC4, VOID } from "./types.ts";
import { canConstruct, sampleTypeOf, typeAfter } from "./typing.ts";
import { isJump, operandsOf, placesOf, reachOf, walk } from "./walk.ts";

const ENTRY_SIGNATURES = {
  pixel: { parameter: VEC2, result: VEC4 },
  grid: { parameter: IVEC2, result: VOID },
  batch: { parameter: INT, result: VOID },
};

/** Broken IR is a fault in whatever built it, never in the user's input. */
function insist(holds: unknown, rule: string, fn: IrFunction): asserts holds {
  if (!holds) throw new TypeError(`invalid IR in ${fn.name}: ${rule}`);
}

const typesOf = (values: readonly Value[]): Type[] => values.map((value) => value.type);

function isWellTyped(statement: Statement, fn: IrFunction): boolean {
  switch (statement.kind) {
    case "operation":
      return statement.type === resultTypeOf(statement.operation, typesOf(statement.operands));
    case "construct":
      return canConstruct(statement.type, typesOf(statement.operands));
    case "extract":
      return statement.type === typeAfter(statement.base.type, statement.step);
    case "load":
      return statement.type === statement.place.type;
    case "call": {
      const { callee, operands, type } = statement;
      const fit = callee.parameters.every(
        ({ type, direction }, i) =>
          operands[i]?.type === type && (direction === "in") === (operands[i].kind !== "place"),
      );
      return fit && operands.length === callee.parameters.length && type === callee.result;
    }
    case "bufferLoad":
      return statement.index.type === INT && statement.type === statement.buffer.element;
    case "sample":
      return statement.type === sampleTypeOf(statement.texture, statement.mode, typesOf(statement.operands));
    case "distinct":
      return statement.operand.type === INT && statement.type === INT;
    case "declare":
      return (
        statement.variable.space === "local" &&
        (statement.initial ?? statement.variable).type === statement.variable.type
      );
    case "store":
      return statement.value.type === statement.place.type;
    case "bufferStore":
      return statement.index.type === INT && statement.value.type === statement.buffer.element;
    case "if":
    case "loop":
      return statement.condition.type === BOOL;
    case "return":
      return (statement.value?.type ?? VOID) === fn.result;
    default:
      return true;
  }
}

function isWellFormed({ variable, path, type }: Place): boolean {
  const end = path.reduce((at: Type | undefined, step) => at && typeAfter(at, step), variable.type);
  return end === type && path.slice(0, -1).every((step) => step.kind !== "swizzle");
}

function validateFunction(fn: IrFunction): void {
  const visible = new Set<Statement | Value | Variable>(fn.parameters);
  const isVisible = (value: Value): boolean =>
    value.kind === "constant" ? value.words.length === sizeOf(value.type) : visible.has(value);

  /** `jumps` says which may stand here; `lastUse` is a value needed at the block's end. */
  const check = (block: Block, jumps: "none" | "function" | "loop", lastUse?: Value): void => {
    block.forEach((statement, position) => {
      const { kind } = statement;
      insist(isWellTyped(statement, fn), `a ${kind} is mistyped`, fn);
      insist(!visible.has(statement), `a ${kind} stands twice`, fn);
      insist(kind === "loop" || operandsOf(statement).every(isVisible), `a ${kind} uses a value out of scope`, fn);
      for (const place of placesOf(statement)) {
        const { variable } = place;
        insist(isWellFormed(place), `a path into ${variable.name} is mistyped`, fn);
        insist(variable.space !== "local" || visible.has(variable), `${variable.name} is out of scope`, fn);
        insist(variable.space !== "uniform" || kind === "load", `uniform ${variable.name} is written`, fn);
      }
      if (isJump(statement)) {
        const isAllowed = kind === "break" || kind === "continue" ? jumps === "loop" : jumps !== "none";
        insist(isAllowed && position === block.length - 1, `a ${kind} is out of place`, fn);
      }
      visible.add(kind === "declare" ? statement.variable : statement);
      if (kind === "if") {
        check(statement.accept, jumps);
        check(statement.reject, jumps);
      } else if (kind === "loop") {
        check(statement.test, "none", statement.condition);
        check(statement.body, "loop");
        check(statement.step, "none");
      } else if (kind === "distinct") {
        check(statement.body, jumps);
        visible.delete(statement);
      }
    });
    insist(!lastUse || isVisible(lastUse), "a loop's condition is out of scope", fn);
    for (const statement of block) visible.delete(statement.kind === "declare" ? statement.variable : statement);
  };
  check(fn.body, "function");
}

/** Throws unless the function, and all that it reaches, keeps the rules at the top of `nodes.ts`. */
export function validate(root: IrFunction): void {
  const { functions, buffersRead, buffersWritten } = reachOf(root);
  const finished = new Set<IrFunction>();
  for (const fn of functions) {
    walk(fn.body, (statement) => insist(statement.kind !== "call" || finished.has(statement.callee), "recursion", fn));
    validateFunction(fn);
    finished.add(fn);
  }
  for (const buffer of buffersWritten) insist(!buffersRead.has(buffer), `${buffer.name} is read and written`, root);
}

export function validateEntry({ kind, main }: EntryPoint): void {
  const { parameter, result } = ENTRY_SIGNATURES[kind];
  const fits = main.parameters.length === 1 && main.parameters[0].type === parameter && main.result === result;
  insist(fits, `this is not the signature of a ${kind} entry`, main);
  validate(main);
}
