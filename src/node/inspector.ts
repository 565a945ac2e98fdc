import { type Diagnostic, failOnErrors } from "../diagnostics/diagnostic.ts";
import { type DiagramOptions, diagramOf } from "../inspect/diagram/diagram.ts";
import { type InspectedFrame, Inspector, type Target } from "../inspect/inspector.ts";
import type { Inspection } from "../inspect/report.ts";
import type { SliceOptions } from "../inspect/slice.ts";
import { momentOf } from "../inspect/staging.ts";
import type { ViewName } from "../inspect/views.ts";
import type { Control } from "../render/device.ts";
import { type FrameSettings, planJob } from "../render/job.ts";
import type { Playable } from "../render/playable.ts";
import { type DeviceOptions, openCpuDevice } from "./device.ts";
import { Handle } from "./handle.ts";
import type { MediaLibrary } from "./media.ts";
import { checkOptions } from "./options.ts";
import { Shader } from "./shader.ts";

export interface InspectOptions
  extends Pick<FrameSettings, "width" | "height" | "time" | "fps" | "set" | "mouse" | "date" | "keys">,
    Pick<Control, "signal">,
    Target {}

export interface DiagramRequest extends InspectOptions {
  /** The index of the march to draw. 0 by default. */
  readonly march?: number;
  /** Draws the march up to the step at this index. */
  readonly step?: DiagramOptions["step"];
  /** Magnifies the diagram around that step, or the last. */
  readonly zoom?: SliceOptions["zoom"];
}

/** Replays pixels of a shader or a scene. */
export class ShaderInspector extends Handle {
  readonly warnings: readonly Diagnostic[];
  private readonly inspector: Inspector;
  private readonly media: MediaLibrary;
  private readonly threads: DeviceOptions["threads"];

  constructor(program: Playable, media: MediaLibrary, { threads }: Pick<DeviceOptions, "threads">) {
    const warnings = [...program.warnings, ...media.diagnose(program)];
    failOnErrors(warnings);
    // The interpreter has the bits of this back end.
    const device = openCpuDevice({ backend: "wasm", threads });
    const inspector = new Inspector(device, program, { loadMedia: media.load });
    super([inspector, device]);
    this.warnings = warnings;
    this.inspector = inspector;
    this.media = media;
    this.threads = threads;
  }

  /** Replays a pixel, counted from the top left. */
  pixel(x: number, y: number, options: InspectOptions = {}): Promise<Inspection> {
    return this.inFrame(options, async (frame) => (await frame.replay(x, y, options)).inspection);
  }

  /** Replays a pixel, and draws one of its marches as SVG. */
  async diagram(x: number, y: number, options: DiagramRequest = {}): Promise<{ inspection: Inspection; svg: string }> {
    const { march = 0, step, zoom } = checkOptions(options);
    return this.inFrame(options, async (frame) => {
      const { inspection, slice } = await frame.replay(x, y, options);
      return { inspection, svg: diagramOf(inspection, await slice(march, { zoom, focus: step }), { step }) };
    });
  }

  /** A shader that draws a whole-picture view, with its scales chosen to suit the given frame. The caller owns it. */
  async view(name: ViewName, options: InspectOptions = {}): Promise<Shader> {
    const program = await this.inFrame(options, (frame) => frame.view(name, options));
    return Shader.create(openCpuDevice({ backend: "wasm", threads: this.threads }), program, this.media);
  }

  private async inFrame<T>(options: InspectOptions, use: (frame: InspectedFrame) => Promise<T>): Promise<T> {
    this.checkAlive();
    checkOptions(options);
    const frame = await this.inspector.open(momentOf(planJob(this.inspector.renderer.program, options)), options);
    try {
      return await use(frame);
    } finally {
      frame.dispose();
    }
  }
}
