/** The sites of a distance function that the user has named: `map`, or `map.y` or `map.dist` for part of its result. */
import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/analysis.ts";
import type { Block, IrFunction, Loop } from "../ir/nodes.ts";
import { FLOAT, nameOf, partCountOf, partTypeOf, type Type } from "../ir/types.ts";
import { blocksOf, reachOf } from "../ir/walk.ts";
import { argumentsOf, isPoint } from "./positions.ts";
import { loopsFrom, proposeSites } from "./proposals.ts";
import { type Site, sliceOf } from "./site.ts";

const DISTANCE_MEMBER = /^(sd|sdf|d|de|dist|distance)$/i;

function partNamed(type: Type, name: string): number {
  if (type.kind === "struct") return type.members.findIndex((member) => member.name === name);
  const part = name.length === 1 ? "xyzwrgba".indexOf(name) % 4 : -1;
  return type.kind === "vector" && part < type.length ? part : -1;
}

/** The way to the float that `members` name, and from there to the likeliest float inside. */
function floatIn(type: Type, [member, ...rest]: readonly string[]): number[] | undefined {
  if (member === undefined && type === FLOAT) return [];
  const all = Array.from({ length: partCountOf(type) }, (_, part) => part);
  const likely = all.filter((part) => type.kind === "struct" && DISTANCE_MEMBER.test(type.members[part].name));
  for (const part of member === undefined ? [...likely, ...all] : [partNamed(type, member)]) {
    const inner = part < 0 ? undefined : floatIn(partTypeOf(type, part), rest);
    if (inner) return [part, ...inner];
  }
  return undefined;
}

const takesPoint = ({ parameters }: IrFunction): boolean => parameters.some(isPoint);

export const canBeField = (fn: IrFunction): boolean => takesPoint(fn) && floatIn(fn.result, []) !== undefined;

export const reachesNamed = (root: IrFunction, name: string): boolean =>
  [...reachOf(root).functions].some((fn) => fn.name === name.split(".")[0]);

/** The overloads that a name may mean, each with the parts of its result that hold the distance. */
export function resolveName(name: string, functions: readonly IrFunction[]): Map<IrFunction, number[]> {
  const [functionName, ...members] = name.split(".");
  const overloads = functions.filter((fn) => fn.name === functionName);
  if (overloads.length === 0) {
    const candidates = new Set(functions.filter(canBeField).map((fn) => fn.name));
    fail(messages.noSuchFunction(functionName, [...candidates]));
  }
  const fitting = overloads.filter(takesPoint);
  if (fitting.length === 0) fail(messages.takesNoPoint(functionName), overloads[0].span);
  const resolved = new Map<IrFunction, number[]>();
  for (const fn of fitting) {
    const parts = floatIn(fn.result, members);
    if (parts) resolved.set(fn, parts);
  }
  if (resolved.size === 0) fail(messages.givesNoFloat(name, nameOf(fitting[0].result)), fitting[0].span);
  return resolved;
}

/** One site for each call of the function, and for each loop that is the nearest around that call. */
export function namedSites(root: IrFunction, name: string): Site[] {
  const functions = [...reachOf(root).functions];
  const named = resolveName(name, functions);
  const proposed = proposeSites(root).filter(({ callee }) => callee && named.has(callee));
  const loopsAround = new Map<IrFunction, Set<Loop | undefined>>([[root, new Set([undefined])]]);
  const sites: Site[] = [];
  const visit = (block: Block, loops: ReadonlySet<Loop | undefined>): void =>
    block.forEach((statement, index) => {
      for (const inner of blocksOf(statement)) visit(inner, statement.kind === "loop" ? new Set([statement]) : loops);
      if (statement.kind !== "call") return;
      const { callee, span } = statement;
      loopsAround.set(callee, new Set([...(loopsAround.get(callee) ?? []), ...loops]));
      const parts = named.get(callee);
      const [position] = argumentsOf(statement, index);
      if (!parts || !position) return;
      // A marching loop shows which part of the result is the distance, unless the name has said.
      const used = name.includes(".") ? undefined : proposed.find((site) => site.callee === callee);
      const isResult = used?.distance.holder.type === callee.result;
      const distance = { holder: statement, parts: isResult ? used.distance.parts : parts, index: index + 1 };
      const slice = sliceOf(block, index, distance, position);
      for (const loop of loops) {
        const drivesSteps = !proposed.some((site) => site.loop === loop && !site.drivesSteps);
        sites.push({ ...slice, loop, block, position, distance, drivesSteps, callee, span });
      }
    });
  for (const fn of functions.toReversed()) visit(fn.body, loopsAround.get(fn) ?? new Set());
  const order: (Loop | undefined)[] = loopsFrom(root.body);
  return sites.sort((a, b) => order.indexOf(a.loop) - order.indexOf(b.loop));
}
