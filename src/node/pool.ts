import type { Kernel } from "../lanes/kernel.ts";
import type { Task } from "../render/cpu/executor.ts";
import { Heap } from "../render/cpu/heap.ts";
import type { Control } from "../render/device.ts";
import { allowedCpus } from "./cpus.ts";
import { ExitGate } from "./exit-gate.ts";
import { type Client, PoolTask } from "./pool-task.ts";
import type { Report } from "./protocol.ts";
import { Thread, type ThreadListener } from "./thread.ts";

const TICK_MS = 50;
/** Workers keep this many idle kernels, so code does not pile up behind programs that nobody disposed. */
const KEPT_KERNELS = 32;
const MAX_SPARES = 8;

/** The process's worker threads and the heap that they share. */
class Pool implements ThreadListener {
  readonly heap = new Heap({ shared: true });
  readonly size = allowedCpus();
  private readonly gate = new ExitGate();
  private readonly threads: Thread[] = [];
  private readonly spares: Thread[] = [];
  private readonly tasks = new Map<number, PoolTask>();
  /** From the least recently used to the most. */
  private readonly kernelIds = new Map<Kernel, number>();
  private readonly unwanted = new WeakSet<Kernel>();
  private expectsNative = false;
  private lastId = 0;
  /** Runs while there are tasks, and is what keeps the process alive for them. */
  private ticker: NodeJS.Timeout | undefined;

  constructor() {
    process.once("exit", () => {
      for (const task of this.tasks.values()) task.interrupt();
      this.gate.close();
    });
  }

  /** Starts threads ahead of their first task. */
  warm(threads: number, expectsNative: boolean): void {
    this.expectsNative ||= expectsNative;
    while (this.threads.length < threads) this.threads.push(this.startThread());
  }

  createClient(threads: number): Client {
    return { id: ++this.lastId, threads };
  }

  async run(task: Task, client: Client, control: Control): Promise<void> {
    control.signal?.throwIfAborted();
    const { kernel } = task.compiled;
    const kernelId = this.kernelIds.get(kernel) ?? ++this.lastId;
    this.kernelIds.delete(kernel);
    this.kernelIds.set(kernel, kernelId);
    this.warm(client.threads, false);

    const running = new PoolTask(this.heap, task, { id: ++this.lastId, kernelId, client }, control);
    this.tasks.set(running.id, running);
    this.ticker ??= setInterval(() => this.tick(), TICK_MS);
    try {
      for (const thread of this.threadsFor(client)) running.enlist(thread);
      if (client.hasStarved && this.isHeldUp(client)) this.lendSpare(running);
      await running.ended;
    } finally {
      this.tasks.delete(running.id);
      if (this.tasks.size === 0) {
        clearInterval(this.ticker);
        this.ticker = undefined;
      }
      this.evictKernels();
    }
  }

  /** Makes a call on whichever of the first `threads` threads has fewest. */
  call(script: string, input: unknown, threads = this.size): Promise<unknown> {
    this.warm(threads, false);
    const idlest = this.threads.slice(0, threads).reduce((a, b) => (b.calls.size < a.calls.size ? b : a));
    return idlest.call(script, input);
  }

  unload(kernel: Kernel): void {
    this.unwanted.add(kernel);
    this.evictKernels();
  }

  onReport(thread: Thread, report: Report): void {
    this.tasks.get(report.id)?.hear(thread, report);
  }

  onCrash(thread: Thread, error: unknown): void {
    for (const list of [this.threads, this.spares]) if (list.includes(thread)) list.splice(list.indexOf(thread), 1);
    for (const task of this.tasks.values()) task.lose(thread, error);
  }

  private startThread(): Thread {
    return new Thread({ memory: this.heap.memory, gate: this.gate.words, expectsNative: this.expectsNative }, this);
  }

  /** Clients that want only some of the threads start at different ones. */
  private threadsFor({ id, threads }: Client): Thread[] {
    return Array.from({ length: threads }, (_, i) => this.threads[(id + i) % this.threads.length]);
  }

  /** A tile cannot be paused, and an endless loop holds its thread for seconds. Whoever waits behind one gets a spare. */
  private tick(): void {
    const tasks = [...this.tasks.values()];
    for (const task of tasks) task.tick();
    for (const task of tasks) {
      const isServed = tasks.some((own) => own.client === task.client && own.isBusy);
      if (task.isStarved && !isServed && this.isHeldUp(task.client)) this.lendSpare(task);
    }
  }

  private isHeldUp(client: Client): boolean {
    return [...this.tasks.values()].some((task) => task.client !== client && task.isStuck);
  }

  private lendSpare(starved: PoolTask): void {
    const others = [...this.tasks.values()].filter((task) => task.client !== starved.client);
    const free = (): Thread | undefined => this.spares.find((spare) => !others.some((task) => task.has(spare)));
    if (!free() && this.spares.length < MAX_SPARES) this.spares.push(this.startThread());
    const spare = free();
    starved.client.hasStarved = true;
    if (spare) starved.enlist(spare);
  }

  private evictKernels(): void {
    const running = new Set(Array.from(this.tasks.values(), (task) => task.kernel));
    for (const [kernel, kernelId] of this.kernelIds) {
      if (running.has(kernel) || (this.kernelIds.size <= KEPT_KERNELS && !this.unwanted.has(kernel))) continue;
      this.kernelIds.delete(kernel);
      for (const thread of [...this.threads, ...this.spares]) thread.unload(kernelId);
    }
  }
}

let shared: Pool | undefined;

export function sharedPool(): Pool {
  shared ??= new Pool();
  return shared;
}
