import { existsSync } from "node:fs";
import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/gpu.ts";
import type { ComputeDevice } from "../render/device.ts";
import { isWorthChoosing, WebGpuDevice } from "../render/webgpu/device.ts";
import { importWebGpu } from "./package.ts";

/** Dawn frees everything that came from this object when it is collected, so it lives as long as the process. */
let dawn: GPU | undefined;

async function loadDawn(): Promise<GPU> {
  try {
    return (await importWebGpu()).create([]);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    fail(code === "MODULE_NOT_FOUND" ? messages.noPackage() : messages.brokenPackage(message));
  }
}

async function requestAdapter(): Promise<GPUAdapter | null> {
  dawn ??= await loadDawn();
  return dawn.requestAdapter({ powerPreference: "high-performance" });
}

/** The best WebGPU device that Dawn finds, even if that is a software one. */
export async function openGpuDevice(): Promise<ComputeDevice> {
  return WebGpuDevice.open((await requestAdapter()) ?? fail(messages.noAdapter()));
}

/** On Linux a GPU is reached through one of these: the kernel's drivers, NVIDIA's own, or that of WSL. */
const DEVICE_FILES = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];

/** A real GPU that can run any project, if the package is installed and finds one. */
export async function openHardwareDevice(): Promise<ComputeDevice | undefined> {
  // Vulkan drivers print complaints of their own where there is no GPU.
  if (process.platform === "linux" && !DEVICE_FILES.some(existsSync)) return undefined;
  const adapter = await requestAdapter().catch(() => null);
  return adapter && isWorthChoosing(adapter) ? WebGpuDevice.open(adapter).catch(() => undefined) : undefined;
}
