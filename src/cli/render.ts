import { Command } from "commander";
import { fail, failOnErrors, warning } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/cli.ts";
import { openDevice } from "../node/device.ts";
import { FORMATS, type ImageFormat, isVideo, settingsFor } from "../node/formats.ts";
import { FrameSource, type RenderedFrame } from "../render/frames.ts";
import { DEFAULTS, type FrameSettings, type Job, planJob } from "../render/job.ts";
import { checkWhole } from "../render/limits.ts";
import { Renderer } from "../render/renderer.ts";
import { VIEWS, type View } from "../scene/picture/views.ts";
import { withoutOptimiser } from "./engine.ts";
import { type OpenedFile, openFile, protectInputs } from "./open.ts";
import {
  addOptions,
  type DeviceFlags,
  deviceOptions,
  frameSettingsOf,
  type MomentFlags,
  momentOptions,
  option,
  type SourceFlags,
  sourceOptions,
} from "./options.ts";
import { type Encoding, writeStream } from "./output.ts";
import { parseCount, parseNumber, parsePositive } from "./parse.ts";
import {
  type Destination,
  destinationOf,
  frameNumbersOf,
  framePathOf,
  type PlanFlags,
  parseRange,
  parseShard,
} from "./plan.ts";
import { withProgress } from "./progress.ts";
import { reportDiagnostics, say } from "./report.ts";
import { untilStopped } from "./stop.ts";

interface RenderFlags
  extends SourceFlags,
    MomentFlags,
    DeviceFlags,
    PlanFlags,
    Pick<FrameSettings, "samples" | "transparent" | "depth" | "motionBlur" | "shutter"> {
  readonly view?: View;
  readonly quality?: number;
  readonly resume: boolean;
}

/** A GIF counts time in hundredths of a second, and players stretch a single hundredth to a tenth. */
const GIF_FPS = { default: 25, max: 50 };

function settingsOf(flags: RenderFlags, { format, path }: Destination): FrameSettings {
  const { samples, transparent, depth, motionBlur, shutter, frames, duration, range, quality } = flags;
  const fps = flags.fps ?? (format === "gif" ? GIF_FPS.default : DEFAULTS.fps);
  if (path === undefined && process.stdout.isTTY) fail(messages.binaryToTerminal());
  if (isVideo(format) && !frames && !duration && !range) fail(messages.videoNeedsLength());
  if (format === "gif" && fps > GIF_FPS.max) fail(messages.gifTooFast(GIF_FPS.max));
  if (quality) checkWhole("quality", quality, 1, 100);
  return settingsFor(format, { ...frameSettingsOf(flags), fps, samples, transparent, depth, motionBlur, shutter });
}

/** The work of the whole job, so that all its shards and ranges choose one back end. A range alone does not tell it. */
function samplesOf({ size, look, blur, history, fps }: Job, { frames, duration }: PlanFlags): number {
  const length = history + frameNumbersOf({ frames, duration }, fps).length;
  return length * size.width * size.height * look.samples * (blur?.moments ?? 1);
}

/** Draws some frames, and hands them to `write` under a progress bar. */
type Produce = (
  numbers: readonly number[],
  write: (frames: AsyncIterable<RenderedFrame>) => Promise<void>,
) => Promise<void>;

interface Work {
  readonly opened: OpenedFile;
  readonly backend: string;
  readonly numbers: readonly number[];
  readonly encoding: Encoding;
  readonly produce: Produce;
}

async function renderSequence(
  pattern: string,
  { opened, backend, numbers, encoding, produce }: Work,
  resume: boolean,
): Promise<void> {
  const { fingerprintOf, Sequence } = await import("./sequence.ts");
  protectInputs(
    opened.inputs,
    numbers.map((number) => framePathOf(pattern, number)),
  );
  const sequence = new Sequence(pattern, await fingerprintOf(opened, backend, encoding));
  const missing = resume ? await sequence.missing(numbers) : numbers;
  if (missing.length < numbers.length) say(messages.resuming(numbers.length - missing.length, numbers.length));
  await sequence.tidy(numbers);
  await produce(missing, (frames) => sequence.write(frames, encoding as Encoding<ImageFormat>));
  if (missing.length > 0)
    say(messages.wrote(missing.length === 1 ? framePathOf(pattern, missing[0]) : pattern, missing.length));
}

async function renderStream(path: string | undefined, { opened, numbers, encoding, produce }: Work): Promise<void> {
  const { width, height } = encoding.job.size;
  if (encoding.format === "mp4" && (width % 2 || height % 2)) {
    await reportDiagnostics([warning(messages.paddedVideo(width + (width % 2), height + (height % 2)))]);
  }
  if (path !== undefined) protectInputs(opened.inputs, [path]);
  await produce(numbers, (frames) => writeStream(frames, path, encoding));
  if (path !== undefined) say(messages.wrote(path, numbers.length));
}

async function render(file: string, flags: RenderFlags, signal: AbortSignal): Promise<void> {
  const destination = destinationOf(file, flags);
  const { path, format } = destination;
  const settings = settingsOf(flags, destination);
  const timed = async <T>(step: string, run: () => Promise<T>): Promise<T> => {
    const start = performance.now();
    const result = await run();
    if (flags.verbose) say(messages.timing(step, performance.now() - start));
    return result;
  };

  const opened = await timed("Read", () => openFile(file, flags));
  const { program, media } = opened;
  const job = planJob(program, settings);
  const numbers = frameNumbersOf(flags, job.fps);
  const diagnostics = [...program.warnings, ...media.diagnose(program)];
  failOnErrors(diagnostics);
  await reportDiagnostics(diagnostics);
  if (numbers.length === 0) return say(messages.emptyShard());

  const device = await openDevice(flags, samplesOf(job, flags));
  if (flags.verbose) say(messages.backend(device.description));
  const renderer = new Renderer(device, program, { loadMedia: media.load });
  const produce: Produce = async (wanted, write) => {
    await timed("Compiled", () =>
      Promise.all([renderer.loadMedia(), withoutOptimiser(() => renderer.compile(job.look, job.blur !== undefined))]),
    );
    const source = new FrameSource(renderer);
    await timed("Rendered", () =>
      withProgress((onProgress) => write(source.frames(job, wanted, { signal, onProgress }))),
    );
  };
  // The description goes on to the number of threads, which changes no picture.
  const [backend] = device.description.split(" on ");
  const work = { opened, backend, numbers, produce, encoding: { job, format, quality: flags.quality, signal } };
  await (path && destination.isNumbered ? renderSequence(path, work, flags.resume) : renderStream(path, work));
}

export const command = new Command("render")
  .description("render a still, numbered frames or a video")
  .argument("<file>", "a shader, a Shadertoy JSON file or a scene")
  .action((file: string, flags: RenderFlags) => untilStopped(flags.timeout, (signal) => render(file, flags, signal)));

addOptions(command, {
  Output: [
    option("-o, --output <path>", "a file, a folder, a pattern such as frames/%04d.png, or - for stdout"),
    option("--format <name>", "by default, from the extension").choices(Object.keys(FORMATS)),
    option("--depth <bits>", "8, 16 (PNG and raw) or 32 (EXR and raw)", parseCount),
    option("--quality <1-100>", "for JPEG, WebP, MP4 and WebM", parseCount),
    option("--transparent", "keep the alpha that the shader writes"),
  ],
  Picture: [
    ...momentOptions(),
    option("--samples <count>", "samples for each pixel, against jagged edges", parseCount),
    option("--view <name>", "what to show of a scene (default: color)").choices(VIEWS),
  ],
  Animation: [
    option("--frames <count>", "how many frames the job has (default: 1)", parseCount).conflicts("duration"),
    option("--duration <seconds>", "how long the job lasts", parsePositive),
    option("--motion-blur <moments>", "average this many moments in each frame", parseCount),
    option("--shutter <share>", `of a frame's time that motion blur spans (default: ${DEFAULTS.shutter})`, parseNumber),
    option("--range <first-last>", "render only these frames of the job, counted from 0", parseRange),
    option("--shard <i/n>", "render only part i of n, counted from 1", parseShard),
    option("--no-resume", "render numbered frames again even if they are up to date"),
  ],
  Source: sourceOptions(),
  Machine: deviceOptions(),
});
