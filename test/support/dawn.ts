/** Lets Dawn run without a GPU, on the Vulkan driver that comes with Chromium. */
import { existsSync } from "node:fs";

const SWIFTSHADER = ["/usr/lib/chromium", "/usr/lib64/chromium-browser", "/opt/google/chrome"]
  .map((folder) => `${folder}/vk_swiftshader_icd.json`)
  .find((path) => existsSync(path));

// Child processes inherit this, so the command line finds the driver too.
if (SWIFTSHADER) process.env.VK_ICD_FILENAMES ??= SWIFTSHADER;

/** For `describe.runIf`. In CI a missing driver is a failure. */
export const hasDawn = Boolean(process.env.VK_ICD_FILENAMES ?? process.env.CI);

let instance: GPU | undefined;

/** Dawn itself, for a test that stands in for a user's own WebGPU code. It must outlive all that it makes. */
export async function dawnInstance(): Promise<GPU> {
  instance ??= (await import("webgpu")).create([]);
  return instance;
}
