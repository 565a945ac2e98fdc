/** The two plain samplers: clamped, and without mipmaps. */
import type { Sampler } from "./nodes.ts";

export const NEAREST: Sampler = { minFilter: "nearest", magFilter: "nearest", mipFilter: "none", wrap: "clamp" };
export const LINEAR: Sampler = { minFilter: "linear", magFilter: "linear", mipFilter: "none", wrap: "clamp" };
