import { MessageChannel, Worker } from "node:worker_threads";
import type { Kernel } from "../lanes/kernel.ts";
import { packageFile } from "./package.ts";
import type { Order, Report, TaskOrder, WorkerSetup } from "./protocol.ts";

export interface ThreadListener {
  onReport(thread: Thread, report: Report): void;
  onCrash(thread: Thread, error: unknown): void;
}

/** A worker, and the kernels that it has been sent. It never keeps the process alive by itself. */
export class Thread {
  /** How to reject each call that is under way. */
  readonly calls = new Set<(error: unknown) => void>();
  private readonly worker: Worker;
  private readonly kernelIds = new Set<number>();

  constructor(setup: WorkerSetup, listener: ThreadListener) {
    this.worker = new Worker(packageFile("dist/cli/worker.js"), {
      workerData: setup,
      // The host's flags and preloads, such as --input-type or a TypeScript loader, would break it or slow its start.
      execArgv: [],
      env: {},
      // It prints nothing, and piping its output would open the host's streams.
      stdout: true,
      stderr: true,
      resourceLimits: { maxYoungGenerationSizeMb: 2 },
    });
    this.worker.on("message", (report: Report) => listener.onReport(this, report));
    this.worker.on("error", (error) => {
      for (const reject of this.calls) reject(error);
      listener.onCrash(this, error);
    });
    this.worker.unref();
  }

  assign(order: TaskOrder, kernel: Kernel): void {
    const { kernelId } = order;
    if (!this.kernelIds.has(kernelId)) this.send({ kind: "load", kernelId, kernel });
    this.kernelIds.add(kernelId);
    this.send(order);
  }

  /** Calls the default export of a CommonJS script, between two tiles. */
  call(script: string, input: unknown): Promise<unknown> {
    const { port1, port2: reply } = new MessageChannel();
    return new Promise((resolve, reject) => {
      this.calls.add(reject);
      port1.once("message", (result) => {
        this.calls.delete(reject);
        port1.close();
        resolve(result);
      });
      this.worker.postMessage({ kind: "call", script, input, reply } satisfies Order, [reply]);
    });
  }

  unload(kernelId: number): void {
    if (this.kernelIds.delete(kernelId)) this.send({ kind: "unload", kernelId });
  }

  private send(order: Order): void {
    this.worker.postMessage(order);
  }
}
