import { Lifetimes } from "../../lanes/lifetimes.ts";
import { type Exit, isWord, type Join, type LaneFunction, type Region, type Statement } from "../../lanes/nodes.ts";
import type { Slots } from "../../lanes/widen/slots.ts";
import { OPCODE, SIMD, TYPE, WasmBytes } from "./encoding.ts";
import { Homes, SCRATCH } from "./homes.ts";
import { OperationEncoder } from "./operations.ts";

const OPENERS = { branch: OPCODE.if, scope: OPCODE.block, loop: OPCODE.loop };

/** V8's first compiler is quadratic in the number of locals, and a stretch has about one for each operation. */
const LONGEST_STRETCH = 250;

/** The index of the last statement in the stretch that starts at `start`. A branch's test still belongs to it. */
function stretchEndOf(statements: readonly Statement[], start: number): number {
  for (let end = start; end < start + LONGEST_STRETCH; end++) {
    const next: Statement | undefined = statements[end + 1];
    if (next?.kind === "branch") return end + 1;
    if (next?.kind !== "value" || next.op === "stretch") return end;
  }
  return start + LONGEST_STRETCH;
}

/** Writes one function's body. Lane programs have WebAssembly's own control flow, so that maps one to one. */
export function encodeFunction(fn: LaneFunction, indices: ReadonlyMap<LaneFunction, number>, slots: Slots): WasmBytes {
  const out = new WasmBytes();
  const lifetimes = new Lifetimes(fn);
  const homes = new Homes(out, lifetimes, slots.reserve(lifetimes.homes));
  const operations = new OperationEncoder(out, homes);
  const openJoins: Join[] = [];

  const passArguments = ({ target, args }: Exit): void => {
    homes.beginStretch();
    homes.assign(target.phis, args);
  };

  const encodeJoin = (join: Join): void => {
    if (join.kind === "loop") passArguments(join.arrivals[0]);
    else if (join.kind === "branch" && isWord(join.condition)) homes.pushWord(join.condition);
    else if (join.kind === "branch") {
      homes.pushVector(join.condition);
      out.simd(SIMD.bitmask);
    }
    out.bytes(OPENERS[join.kind], TYPE.none);
    openJoins.push(join);
    for (const [i, region] of join.regions.entries()) {
      if (i > 0) out.byte(OPCODE.else);
      homes.beginStretch();
      encodeRegion(region);
    }
    openJoins.pop();
    out.byte(OPCODE.end);
    homes.beginStretch();
  };

  const encodeRegion = ({ statements, exit }: Region): void => {
    let stretchEnd = -1;
    for (const [i, statement] of statements.entries()) {
      if (statement.kind === "value") {
        if (i > stretchEnd) {
          stretchEnd = stretchEndOf(statements, i);
          homes.beginStretch(lifetimes.positions.get(statements[stretchEnd]));
        }
        operations.encode(statement);
      } else if (statement.kind === "call") {
        out.op(OPCODE.localGet, SCRATCH);
        out.op(OPCODE.call, indices.get(statement.callee) as number);
      } else {
        encodeJoin(statement);
      }
    }
    if (!exit) return;
    passArguments(exit);
    const depth = openJoins.length - 1 - openJoins.lastIndexOf(exit.target);
    if (depth > 0 || exit.target.kind === "loop") out.op(OPCODE.br, depth);
  };

  encodeRegion(fn.body);
  const body = new WasmBytes();
  homes.declareLocals(body);
  body.append(out.view());
  body.byte(OPCODE.end);
  return body;
}
