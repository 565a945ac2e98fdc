/** The CPU's work, kept off the page's thread: replaying pixels, and meshing. */
import { expose, transfer } from "comlink";
import { type InspectedFrame, Inspector, type Replay, type Target } from "../../inspect/inspector.ts";
import type { Inspection } from "../../inspect/report.ts";
import type { FieldSlice, SliceOptions } from "../../inspect/slice.ts";
import type { Bounds, MeshFormat } from "../../mesh/index.ts";
import { CpuDevice } from "../../render/cpu/device.ts";
import { LocalExecutor } from "../../render/cpu/local-executor.ts";
import type { FrameSettings } from "../../render/job.ts";
import { Scene } from "../../scene/scene.ts";
import type { Capture } from "../../web/director.ts";
import { showOf } from "../../web/show.ts";
import type { Recipe } from "../protocol.ts";
import { openRecipe } from "./recipe.ts";

interface MeshRequest extends Pick<FrameSettings, "time" | "set"> {
  readonly format: MeshFormat;
  readonly resolution: number;
  readonly bounds?: Bounds;
  readonly function?: string;
}

interface MeshFile {
  readonly bytes: Uint8Array;
  readonly triangles: number;
  readonly bounds: Bounds;
}

const device = new CpuDevice(new LocalExecutor());

/** Its calls are made one at a time. */
export class Analyst {
  private inspector: Inspector | undefined;
  private frame: { readonly key: string; readonly opened: InspectedFrame } | undefined;
  private replay: Replay | undefined;

  async load(recipe: Recipe): Promise<void> {
    const { source, options } = await openRecipe(recipe);
    const { program, loadMedia } = await showOf(source, options);
    this.closeFrame();
    this.inspector?.dispose();
    this.inspector = new Inspector(device, program, { loadMedia });
  }

  async inspect(capture: Capture, x: number, y: number, target: Target): Promise<Inspection> {
    const { size, state, buffers } = capture;
    // Opening a frame draws its buffers, so the clicks on a paused picture share one.
    const key = JSON.stringify([size, { ...state, date: undefined }, [...(state.parameters ?? [])]]);
    if (this.frame?.key !== key || buffers.size > 0) {
      this.closeFrame();
      this.frame = { key, opened: await (this.inspector as Inspector).open(capture) };
    }
    this.replay = await this.frame.opened.replay(x, y, target);
    return this.replay.inspection;
  }

  /** Of the last pixel. */
  async slice(march: number, options: SliceOptions): Promise<FieldSlice | undefined> {
    return this.replay?.inspection.marches[march] && this.replay.slice(march, options);
  }

  async mesh(recipe: Recipe, request: MeshRequest, onProgress: (fraction: number) => void): Promise<MeshFile> {
    const { createMesh, encodeMesh, sceneField, shaderField } = await import("../../mesh/index.ts");
    const { source, options } = await openRecipe(recipe);
    const { format, resolution, bounds, ...moment } = request;
    const field = await (source instanceof Scene
      ? sceneField(device, source, moment)
      : shaderField(device, source, { ...moment, ...options }));
    // A scene that stands on an endless plane is cut down to what stands on it.
    const box = bounds ?? (field.bounds ? undefined : field.subject);
    const mesh = await createMesh(device, field, { resolution, bounds: box, onProgress }).finally(() =>
      field.dispose(),
    );
    const bytes = await encodeMesh(mesh, format);
    return transfer({ bytes, triangles: mesh.triangles.length / 3, bounds: mesh.bounds }, [bytes.buffer]);
  }

  private closeFrame(): void {
    this.frame?.opened.dispose();
    this.frame = this.replay = undefined;
  }
}

expose(new Analyst());
