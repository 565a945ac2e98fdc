import type { Block, DataBuffer, IrFunction, Place, Statement, Step, Texture, Value, Variable } from "./nodes.ts";

/** Most statements have no blocks, places or indices, and every pass asks, so those answers allocate nothing. */
const NONE: readonly never[] = [];

function indicesOf(path: readonly Step[]): readonly Value[] {
  let indices: readonly Value[] = NONE;
  for (let i = 0; i < path.length; i++) {
    const step = path[i];
    if (step.kind === "index") indices = [...indices, step.index];
  }
  return indices;
}

export const isJump = ({ kind }: Statement): boolean =>
  kind === "break" || kind === "continue" || kind === "return" || kind === "discard";

/** The blocks directly inside a statement, in the order that they first run. */
export function blocksOf(statement: Statement): readonly Block[] {
  switch (statement.kind) {
    case "if":
      return [statement.accept, statement.reject];
    case "loop":
      return [statement.test, statement.body, statement.step];
    case "distinct":
      return [statement.body];
    default:
      return NONE;
  }
}

/** The values that a statement itself uses, with the indices in its places. */
export function operandsOf(statement: Statement): readonly Value[] {
  switch (statement.kind) {
    case "operation":
    case "construct":
    case "sample":
      return statement.operands;
    case "extract":
      return statement.step.kind === "index" ? [statement.base, statement.step.index] : [statement.base];
    case "load":
      return indicesOf(statement.place.path);
    case "call":
      return statement.operands.flatMap((operand) => (operand.kind === "place" ? indicesOf(operand.path) : operand));
    case "bufferLoad":
      return [statement.index];
    case "distinct":
      return [statement.operand];
    case "declare":
      return statement.initial ? [statement.initial] : NONE;
    case "store":
      return indicesOf(statement.place.path).concat(statement.value);
    case "bufferStore":
      return [statement.index, statement.value];
    case "if":
    case "loop":
      return [statement.condition];
    case "return":
      return statement.value ? [statement.value] : NONE;
    default:
      return NONE;
  }
}

/** The places that a statement itself reads or writes. All but a `load`'s are written. */
export function placesOf(statement: Statement): readonly Place[] {
  if (statement.kind === "load" || statement.kind === "store") return [statement.place];
  return statement.kind === "call" ? statement.operands.filter((operand) => operand.kind === "place") : NONE;
}

/** Visits every statement in a block, each before those inside it. Calls are not followed. */
export function walk(block: Block, visit: (statement: Statement) => void): void {
  for (let i = 0; i < block.length; i++) {
    visit(block[i]);
    const inner = blocksOf(block[i]);
    for (let k = 0; k < inner.length; k++) walk(inner[k], visit);
  }
}

/** The statements of a block at every depth, each before those inside it. */
export function statementsIn(block: Block): Statement[] {
  const statements: Statement[] = [];
  walk(block, (statement) => statements.push(statement));
  return statements;
}

/** Everything that a function reaches, in the order first met. */
export interface Reach {
  /** Callees come before their callers, and the root comes last. */
  readonly functions: Set<IrFunction>;
  readonly globals: Set<Variable>;
  readonly uniforms: Set<Variable>;
  readonly textures: Set<Texture>;
  readonly buffersRead: Set<DataBuffer>;
  readonly buffersWritten: Set<DataBuffer>;
}

export function reachOf(root: IrFunction): Reach {
  const reach: Reach = {
    functions: new Set(),
    globals: new Set(),
    uniforms: new Set(),
    textures: new Set(),
    buffersRead: new Set(),
    buffersWritten: new Set(),
  };
  const entered = new Set<IrFunction>();
  const enter = (fn: IrFunction): void => {
    if (entered.has(fn)) return;
    entered.add(fn);
    walk(fn.body, (statement) => {
      if (statement.kind === "call") enter(statement.callee);
      else if (statement.kind === "sample") reach.textures.add(statement.texture);
      else if (statement.kind === "bufferLoad") reach.buffersRead.add(statement.buffer);
      else if (statement.kind === "bufferStore") reach.buffersWritten.add(statement.buffer);
      for (const { variable } of placesOf(statement)) {
        if (variable.space !== "local") (variable.space === "global" ? reach.globals : reach.uniforms).add(variable);
      }
    });
    reach.functions.add(fn);
  };
  enter(root);
  return reach;
}
