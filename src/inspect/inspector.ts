/** The inspector's interface: open a frame of a program, then replay its pixels or make views of it. */

import { reachesNamed } from "../analysis/named.ts";
import { CENTRAL_PIXELS, type Survey, survey, tracerOf } from "../analysis/survey.ts";
import type { Run, Tracer } from "../analysis/tracer.ts";
import { judge } from "../analysis/verdict.ts";
import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/inspect.ts";
import { replayPixel } from "../interpreter/interpret.ts";
import type { Pass } from "../ir/program.ts";
import { floatOfWord } from "../ir/words.ts";
import type { CpuDevice } from "../render/cpu/device.ts";
import type { Control, Resource } from "../render/device.ts";
import { checkOneOf } from "../render/limits.ts";
import type { Playable } from "../render/playable.ts";
import { Renderer, type RendererOptions } from "../render/renderer.ts";
import { diagnoseMarches } from "./diagnose.ts";
import { LineRecorder } from "./lines.ts";
import { marchesOf } from "./marches.ts";
import { diagnoseColor } from "./non-finite.ts";
import type { Diagnosis, Inspection } from "./report.ts";
import { FieldSampler, type Sample } from "./sampler.ts";
import { type FieldSlice, type SliceOptions, sliceThrough } from "./slice.ts";
import { type Moment, type StagedFrame, type StagedPass, stageFrame } from "./staging.ts";
import { VIEWS, type ViewName, viewProgram } from "./views.ts";

export interface Target {
  /** Names the distance function where analysis fails: `map`, or `map.y` or `map.dist` for a part of its result. */
  readonly function?: string;
  /** By default the image, or else the first buffer that marches. */
  readonly pass?: string;
}

export interface Replay {
  readonly inspection: Inspection;
  /** The field of the march at an index, at any points. This and `slice` work while the frame is open. */
  field(march: number): Sample;
  /** Cuts that field along its ray. */
  slice(march: number, options?: SliceOptions): Promise<FieldSlice>;
}

/** A program to inspect. It keeps its analysis and its compiled fields, so only the first pixel pays for them. */
export class Inspector implements Resource {
  readonly renderer: Renderer;
  readonly sampler: FieldSampler;
  private readonly device: CpuDevice;
  private readonly tracers = new Map<string, Tracer>();

  /** With the `wasm` back end, replays have the very bits that the device draws. */
  constructor(device: CpuDevice, program: Playable, options: RendererOptions) {
    this.device = device;
    this.renderer = new Renderer(device, program, options);
    this.sampler = new FieldSampler(device);
  }

  /** Draws the buffers of one frame, if the program has any. */
  async open(moment: Moment, control: Control = {}): Promise<InspectedFrame> {
    return new InspectedFrame(this, moment, await stageFrame(this.device, this.renderer, moment, control), control);
  }

  tracerOf(pass: Pass, name?: string): Tracer {
    const key = JSON.stringify([pass.name, name]);
    const tracer = this.tracers.get(key) ?? tracerOf(pass.entry, name);
    this.tracers.set(key, tracer);
    return tracer;
  }

  dispose(): void {
    this.sampler.dispose();
    this.renderer.dispose();
  }
}

export class InspectedFrame implements Resource {
  private readonly inspector: Inspector;
  private readonly moment: Moment;
  private readonly staged: StagedFrame;
  private readonly control: Control;
  private readonly surveys = new Map<string, Survey>();

  constructor(inspector: Inspector, moment: Moment, staged: StagedFrame, control: Control) {
    this.inspector = inspector;
    this.moment = moment;
    this.staged = staged;
    this.control = control;
  }

  /** Replays a pixel, counted from the top left. */
  async replay(x: number, y: number, target: Target = {}): Promise<Replay> {
    const { size, state } = this.moment;
    const isInside = (at: number, end: number): boolean => Number.isInteger(at) && at >= 0 && at < end;
    if (!isInside(x, size.width) || !isInside(y, size.height))
      fail(messages.pixelOutside(x, y, size.width, size.height));
    const row = size.height - 1 - y;
    const staged = await this.choosePass(target);
    const tracer = this.inspector.tracerOf(staged.pass, target.function);
    const recorder = new LineRecorder();
    const trace = await tracer.trace(x, row, staged.forReplay(), recorder.follower);

    // One pixel often shows enough. One whose rays end at once does not, and the rest of the picture is asked.
    let verdict = judge(tracer.sites, trace.runs);
    if (verdict.isInDoubt)
      verdict = judge(tracer.sites, [...trace.runs, ...(await this.surveyOf(staged, target)).runs]);
    const runs = trace.runs.filter(({ site }) => verdict.sites.has(site));
    const sampleOf = (run: Run): Sample => this.inspector.sampler.of(run, staged.bindings, this.control);
    const marches = await marchesOf(runs, verdict.view, sampleOf);

    const passColor = trace.color.map(floatOfWord);
    const { color, inColor } = await this.colorAt(x, row, staged, passColor);
    const message = verdict.sites.size > 0 ? messages.pixelHasNoMarch() : messages.noMarch();
    const noMarch: Diagnosis[] = marches.length > 0 ? [] : [{ kind: "no-march", severity: "note", message }];
    const field = (march: number): Sample =>
      sampleOf(runs[march] ?? fail(messages.noSuchMarch(march + 1, runs.length)));
    return {
      inspection: {
        pixel: [x, y],
        size: [size.width, size.height],
        time: state.time,
        color,
        pass: { name: staged.pass.name, color: passColor },
        marches,
        diagnoses: [...inColor, ...(await diagnoseMarches(marches, runs, sampleOf)), ...noMarch],
        lines: recorder.linesOf(runs),
      },
      field,
      slice: async (march, options = {}) => sliceThrough(marches, march, field(march), options),
    };
  }

  /** A program that draws a view, at any time and size. Its added parameters start at values that suit this frame. */
  async view(name: ViewName, target: Target = {}): Promise<Playable> {
    checkOneOf("view", name, VIEWS);
    const staged = name === "nan" && target.pass === undefined ? this.staged.passes[0] : await this.choosePass(target);
    const rays = name === "nan" ? [] : (await this.surveyOf(staged, target, CENTRAL_PIXELS)).views;
    return viewProgram(this.inspector.renderer.program, staged.pass, name, rays);
  }

  dispose(): void {
    this.staged.dispose();
  }

  /** The picture's colour, given what the inspected pass wrote, and where a NaN or an infinity in either was born. */
  private async colorAt(
    x: number,
    row: number,
    staged: StagedPass,
    passColor: readonly number[],
  ): Promise<{ color: readonly number[]; inColor: Diagnosis[] }> {
    const [image] = this.staged.passes;
    const inPass = await diagnoseColor(staged.pass, passColor, x, row, staged.forReplay());
    if (staged === image) return { color: passColor, inColor: inPass };
    const color = (await replayPixel(image.pass.entry, x, row, image.forReplay())).map(floatOfWord);
    const inColor = inPass.length > 0 ? inPass : await diagnoseColor(image.pass, color, x, row, image.forReplay());
    return { color, inColor };
  }

  private async surveyOf(staged: StagedPass, { function: name }: Target, pixels = 1): Promise<Survey> {
    const key = JSON.stringify([staged.pass.name, name, pixels]);
    const known =
      this.surveys.get(key) ?? (await survey(this.inspector.tracerOf(staged.pass, name), staged.forReplay(), pixels));
    this.surveys.set(key, known);
    return known;
  }

  private async choosePass(target: Target): Promise<StagedPass> {
    const { passes } = this.staged;
    if (target.pass !== undefined) {
      const names = passes.map(({ pass }) => pass.name);
      // A pass that is a file is named by its path, and the end of that path is enough.
      const index = names.findIndex((name) => `/${name}`.toLowerCase().endsWith(`/${target.pass}`.toLowerCase()));
      return passes[index] ?? fail(messages.noSuchPass(target.pass, names));
    }
    const callers = passes.filter(({ pass }) => !target.function || reachesNamed(pass.entry.main, target.function));
    for (const caller of callers.length > 1 ? callers : []) {
      if ((await this.surveyOf(caller, target)).views.length > 0) return caller;
    }
    return callers.at(0) ?? passes[0];
  }
}
