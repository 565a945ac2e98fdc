/** The two ways to run a pipeline over a tile. */
import { TILE } from "../../targets/wgsl/write.ts";
import type { Pipeline } from "./pipeline.ts";
import type { Tile } from "./tiles.ts";

export interface Inputs {
  readonly uniforms: ReadonlyMap<string, Int32Array>;
  readonly group: GPUBindGroup;
}

export function dispatch(
  pipeline: Pipeline<GPUComputePipeline>,
  { uniforms, group }: Inputs,
  tile: Tile,
  workgroup: readonly number[],
): void {
  const [left, bottom, right, top] = tile;
  pipeline.submit(new Map(uniforms).set(TILE.name, Int32Array.from(tile)), (encoder) => {
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline.compiled);
    pass.setBindGroup(0, group);
    pass.dispatchWorkgroups(Math.ceil((right - left) / workgroup[0]), Math.ceil((top - bottom) / workgroup[1]));
    pass.end();
  });
}

/** Without a tile, covers the whole target. */
export function rasterize(
  pipeline: Pipeline<GPURenderPipeline>,
  { uniforms, group }: Inputs,
  target: Pick<GPURenderPassColorAttachment, "view" | "depthSlice">,
  tile?: Tile,
): void {
  pipeline.submit(uniforms, (encoder) => {
    const pass = encoder.beginRenderPass({ colorAttachments: [{ ...target, loadOp: "load", storeOp: "store" }] });
    pass.setPipeline(pipeline.compiled);
    pass.setBindGroup(0, group);
    if (tile) pass.setScissorRect(tile[0], tile[1], tile[2] - tile[0], tile[3] - tile[1]);
    pass.draw(3);
    pass.end();
  });
}
