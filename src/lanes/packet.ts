import type { EntryPoint } from "../ir/nodes.ts";
import { Emitter } from "./emitter.ts";
import { HEADER } from "./kernel.ts";
import type { Lowered } from "./lower/entry.ts";
import type { LaneFunction, Value } from "./nodes.ts";

/** What is assumed of the machine that runs a target's code, in choosing and ordering the vectors of a packet. */
export interface Core {
  readonly vectorLanes: number;
  readonly registers: number;
  /** How many operations ahead it finds work. */
  readonly window: number;
  /** The instructions that a value costs by outliving its stretch of code. */
  readonly crossing: number;
  /** What loading a constant or uniform operand costs, where that is an instruction of its own. */
  readonly sharedLoad: number;
  /** Vectors that run together share the loads of their constants, which pays only where those are instructions. */
  readonly mostTogether: number;
}

/** The lanes that run together, as machine vectors and as pixels. */
export interface PacketShape {
  readonly core: Core;
  readonly vectorLanes: number;
  readonly vectors: number;
  /** Where each lane lies in the packet, along each axis. */
  readonly offsets: readonly (readonly number[])[];
}

/** A grid's lanes follow the Z curve, so each four are a quad and the packet is as square as it can be. */
export function packetShapeOf(kind: EntryPoint["kind"], core: Core, vectors: number): PacketShape {
  const { vectorLanes } = core;
  const lanes = Array.from({ length: vectorLanes * vectors }, (_, lane) => lane);
  const evenBits = (n: number): number => (n & 1) | ((n >> 1) & 2) | ((n >> 2) & 4);
  const offsets = kind === "batch" ? [lanes] : [lanes.map(evenBits), lanes.map((lane) => evenBits(lane >> 1))];
  return { core, vectorLanes, vectors, offsets };
}

/** The function that runs `packet` over the region in the header. */
export function driverOf({ packet, pool, scratch }: Lowered, { offsets }: PacketShape): LaneFunction {
  const emitter = new Emitter(pool, { hoists: false });
  const { values, cells } = emitter;
  const bounds = [
    [HEADER.left, HEADER.right],
    [HEADER.bottom, HEADER.top],
  ];
  const sweep = (axis: number, origin: Value[]): void => {
    if (axis < 0) {
      emitter.ordered("refuel", []);
      // Spending nothing still looks at the floor, so a program without loops can be interrupted too.
      emitter.ordered("spend", [values.constant(0)], scratch.reserve(1));
      emitter.call(packet, origin);
      return;
    }
    const [start, end] = bounds[axis].map((word) => values.pure("load", [values.constant(0)], word, "scratch"));
    const at = cells.create(start);
    emitter.scope((done) =>
      emitter.loop([at], {}, () => {
        emitter.branch(
          values.apply("ilt", at.value, end),
          () => {},
          () => emitter.jump(done),
        );
        sweep(axis - 1, [at.value, ...origin]);
        cells.set(at, values.apply("iadd", at.value, values.constant(Math.max(...offsets[axis]) + 1)));
      }),
    );
  };
  sweep(offsets.length - 1, []);
  return emitter.finish("run", []);
}
