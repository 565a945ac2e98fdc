import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/node.ts";
import type { Kernel } from "../lanes/kernel.ts";
import { CpuDevice } from "../render/cpu/device.ts";
import type { Executor } from "../render/cpu/executor.ts";
import type { ComputeDevice } from "../render/device.ts";
import { checkOneOf, checkWhole, LIMITS } from "../render/limits.ts";
import { nativeObstacle } from "./native.ts";
import { sharedPool } from "./pool.ts";
import type { Client } from "./pool-task.ts";

const CPU_BACKENDS = ["auto", "wasm", "x64"] as const;
export const BACKENDS = [...CPU_BACKENDS, "gpu"] as const;

export interface DeviceOptions {
  /** `auto`, the default, is `x64` where that can run and `wasm` elsewhere. `gpu` needs the `webgpu` package. */
  readonly backend?: (typeof BACKENDS)[number];
  /** By default, as many as the CPUs that the process may use. */
  readonly threads?: number;
}

function cpuBackendOf(choice: DeviceOptions["backend"] = "auto"): Kernel["backend"] {
  if (checkOneOf("backend", choice, CPU_BACKENDS) === "wasm") return "wasm";
  const obstacle = nativeObstacle();
  if (obstacle && choice === "x64") fail(messages.noNative(obstacle));
  return obstacle ? "wasm" : "x64";
}

/** A device on the process's one pool of threads. */
export function openCpuDevice(options: DeviceOptions = {}): CpuDevice {
  const pool = sharedPool();
  const threads = checkWhole("threads", options.threads ?? pool.size, 1, LIMITS.threads);
  pool.warm(threads, options.backend !== "wasm");

  // The tasks of one render share its signal, and it is renders that the pool treats fairly.
  const clients = new WeakMap<object, Client>();
  const executor: Executor = {
    heap: pool.heap,
    backend: cpuBackendOf(options.backend),
    threads,
    run(task, control) {
      const render = control.signal ?? task;
      const client = clients.get(render) ?? pool.createClient(threads);
      clients.set(render, client);
      return pool.run(task, client, control);
    },
    unload: (kernel) => pool.unload(kernel),
  };
  return new CpuDevice(executor);
}

/** Starting a GPU and compiling for it takes about a second, which a job of this many samples wins back. */
const GPU_SAMPLES = 1e8;

/** The device that the options name. `samples` counts every run of the image pass in the whole job, if that is known. */
export async function openDevice(options: DeviceOptions = {}, samples = 0): Promise<ComputeDevice> {
  const backend = checkOneOf("backend", options.backend ?? "auto", BACKENDS);
  if (backend === "gpu") return (await import("./gpu.ts")).openGpuDevice();
  const mayGain = backend === "auto" && samples >= GPU_SAMPLES;
  return (mayGain && (await (await import("./gpu.ts")).openHardwareDevice())) || openCpuDevice(options);
}
