/** A thread of the pool. It holds no compiler: it loads kernels, and runs tiles until none are left. */
import { type MessagePort, parentPort, receiveMessageOnPort, workerData } from "node:worker_threads";
import type { Kernel } from "../lanes/kernel.ts";
import { type LoadedKernel, runRegion } from "../render/cpu/runner.ts";
import { TileQueue } from "../render/cpu/tiles.ts";
import { loadWasm } from "../render/cpu/wasm-loader.ts";
import { ExitGate } from "./exit-gate.ts";
import { loadNative, nativeObstacle } from "./native.ts";
import type { Order, Report, TaskOrder, WorkerSetup } from "./protocol.ts";

interface Assignment {
  readonly order: TaskOrder;
  readonly queue: TileQueue;
  readonly scratch: Int32Array;
  readonly slot: KernelSlot;
}

/** A kernel is loaded when the first of its tiles is claimed. */
interface KernelSlot {
  readonly kernel: Kernel;
  loaded?: LoadedKernel;
}

interface Owner {
  readonly id: number;
  readonly assignments: Assignment[];
  spentMs: number;
}

const port = parentPort as MessagePort;
const { memory, expectsNative, gate: gateWords } = workerData as WorkerSetup;
const gate = new ExitGate(gateWords);
const slots = new Map<number, KernelSlot>();
const owners = new Map<number, Owner>();
let isWorking = false;

const report = (message: Report): void => port.postMessage(message);

function neediestOwner(): Owner | undefined {
  let neediest: Owner | undefined;
  for (const owner of owners.values()) if (!neediest || owner.spentMs < neediest.spentMs) neediest = owner;
  return neediest;
}

function assign(order: TaskOrder): void {
  // Another thread grew the memory; growing it by nothing brings this thread's view up to date.
  if (memory.buffer.byteLength < order.heapBytes) memory.grow(0);
  const owner = owners.get(order.owner) ?? { id: order.owner, assignments: [], spentMs: neediestOwner()?.spentMs ?? 0 };
  owners.set(owner.id, owner);
  owner.assignments.push({
    order,
    queue: new TileQueue(order.extent, order.counters, order.threads),
    scratch: new Int32Array(memory.buffer, ...order.scratch),
    slot: slots.get(order.kernelId) as KernelSlot,
  });
}

function obey(order: Order): void {
  if (order.kind === "task") assign(order);
  else if (order.kind === "call") order.reply.postMessage(require(order.script).default(order.input));
  else if (order.kind === "load") slots.set(order.kernelId, { kernel: order.kernel });
  else {
    gate.pass(() => slots.get(order.kernelId)?.loaded?.dispose());
    slots.delete(order.kernelId);
  }
}

/** Runs one claim, and says whether there may be more. After a stop, scratch must stay as the kernel left it. */
async function runClaim(owner: Owner): Promise<boolean> {
  const { order, queue, scratch, slot } = owner.assignments[0];
  const claim = queue.claim();
  if (!claim) return false;
  let error: unknown;
  try {
    const { kernel } = slot;
    slot.loaded ??=
      kernel.backend === "x64" ? gate.pass(() => loadNative(kernel, memory)) : await loadWasm(kernel, memory);
    const { loaded } = slot;
    const start = performance.now();
    const hasEnded = gate.pass(() => runRegion(loaded, scratch, claim));
    const ms = performance.now() - start;
    owner.spentMs += ms;
    if (hasEnded) {
      if (queue.settle(claim, ms)) report({ kind: "done", id: order.id });
      return true;
    }
  } catch (thrown) {
    error = thrown;
  }
  report({ kind: "stopped", id: order.id, tiles: claim.tiles, error });
  return false;
}

async function work(): Promise<void> {
  isWorking = true;
  for (let owner = neediestOwner(); owner; owner = neediestOwner()) {
    if (!(await runClaim(owner))) owner.assignments.shift();
    if (owner.assignments.length === 0) owners.delete(owner.id);
    for (let mail = receiveMessageOnPort(port); mail; mail = receiveMessageOnPort(port)) obey(mail.message);
  }
  isWorking = false;
}

port.on("message", (order: Order) => {
  obey(order);
  if (!isWorking) work();
});

if (expectsNative) gate.pass(nativeObstacle);
