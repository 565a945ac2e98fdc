import { extname } from "node:path";
import { Command } from "commander";
import { fail } from "../diagnostics/diagnostic.ts";
import { wrote } from "../diagnostics/messages/cli.ts";
import * as messages from "../diagnostics/messages/inspect.ts";
import type { Target } from "../inspect/inspector.ts";
import { type Inspection, inspectionToJson } from "../inspect/report.ts";
import { inspectionToText } from "../inspect/text.ts";
import { isViewParameter, VIEWS, type ViewName } from "../inspect/views.ts";
import { writeAtomically } from "../node/atomic.ts";
import { checkImageFormat, formatOfExtension, type ImageFormat } from "../node/formats.ts";
import { type InspectOptions, ShaderInspector } from "../node/inspector.ts";
import type { Frame } from "../node/shader.ts";
import { openFile, protectInputs } from "./open.ts";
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
import { writeStdout } from "./output.ts";
import { collect, parseCount, parseNumbers, parsePositive } from "./parse.ts";
import { reportDiagnostics, say } from "./report.ts";
import { untilStopped } from "./stop.ts";

interface InspectFlags extends SourceFlags, MomentFlags, Pick<DeviceFlags, "threads" | "timeout">, Target {
  readonly pixel?: readonly number[];
  readonly json?: boolean;
  readonly output?: string;
  /** Marches and steps count from 1 here, as the text and the diagram count them. */
  readonly march?: number;
  readonly step?: number;
  readonly zoom?: number;
  readonly line?: readonly string[];
  readonly view?: ViewName;
}

type Job = (inspector: ShaderInspector, options: InspectOptions) => Promise<void>;

const indexOf = (number: number | undefined): number | undefined => number && number - 1;

async function write(output: string, data: string | Uint8Array): Promise<void> {
  if (output === "-") return writeStdout(data);
  await writeAtomically(output, data);
  say(wrote(output, 1));
}

function pixelJob({ pixel, json, output, march, step, zoom, line }: InspectFlags): Job {
  const [x, y] = pixel ?? fail(messages.needsPixel());
  if (!output && (step || zoom)) fail(messages.diagramNeedsOutput());
  if (output === "-" && json) fail(messages.bothToStdout());
  if (output && output !== "-" && extname(output).toLowerCase() !== ".svg") fail(messages.diagramNeedsSvg(output));
  const print = (inspection: Inspection): Promise<void> => {
    if (march && march > inspection.marches.length) fail(messages.noSuchMarch(march, inspection.marches.length));
    const text = { march: indexOf(march), lines: line };
    return writeStdout(json ? `${inspectionToJson(inspection)}\n` : inspectionToText(inspection, text));
  };
  return async (inspector, options) => {
    if (!output) return print(await inspector.pixel(x, y, options));
    const { inspection, svg } = await inspector.diagram(x, y, {
      ...options,
      march: indexOf(march),
      step: indexOf(step),
      zoom,
    });
    if (output !== "-") await print(inspection);
    await write(output, `${svg}\n`);
  };
}

/** A few marked pixels are hard to see, and harder to name. All others in this view are grey. */
function nonFiniteSummaryOf({ width, pixels }: Frame): string {
  let [count, first] = [0, 0];
  for (let i = pixels.length - 4; i >= 0; i -= 4) {
    if (pixels[i] !== pixels[i + 1]) [count, first] = [count + 1, i / 4];
  }
  return count === 0 ? messages.allFinite() : messages.nonFinitePixels(count, first % width, Math.floor(first / width));
}

function viewJob(view: ViewName, { output }: InspectFlags): Job {
  if (!output) fail(messages.viewNeedsOutput());
  const extension = output === "-" ? "png" : extname(output).slice(1);
  const format = checkImageFormat((formatOfExtension(extension) ?? extension) as ImageFormat);
  return async (inspector, options) => {
    const own = Object.entries(options.set ?? {}).filter(([name]) => !isViewParameter(name));
    const shader = await inspector.view(view, { ...options, set: Object.fromEntries(own) });
    await write(output, await shader.renderImage({ ...options, format }));
    say(messages.VIEW_LEGENDS[view]);
    if (view === "nan") say(nonFiniteSummaryOf(await shader.render(options)));
    for (const { name, initial } of shader.parameters.filter(({ name }) => isViewParameter(name))) {
      say(`  ${name}=${options.set?.[name] ?? initial.map(messages.figure)}`);
    }
  };
}

async function inspect(file: string, { view, ...flags }: InspectFlags, signal: AbortSignal): Promise<void> {
  const job = view ? viewJob(view, flags) : pixelJob(flags);
  const { program, media, inputs } = await openFile(file, flags);
  if (flags.output) protectInputs(inputs, [flags.output]);
  const inspector = new ShaderInspector(program, media, flags);
  await reportDiagnostics(inspector.warnings);
  await job(inspector, { ...frameSettingsOf(flags), function: flags.function, pass: flags.pass, signal });
}

export const command = new Command("inspect")
  .description("replay one pixel and explain it, or draw the whole picture's steps, normals, depth or NaNs")
  .argument("<file>", "a shader, a Shadertoy JSON file or a scene")
  .action((file: string, flags: InspectFlags) => untilStopped(flags.timeout, (signal) => inspect(file, flags, signal)));

addOptions(command, {
  Pixel: [
    option("--pixel <x,y>", "the pixel to replay, counted from the top left", parseNumbers("X,Y, such as 640,360", 2)),
    option("--json", "print everything as JSON"),
    option("--line <[file:]number>", "list the values that this line took", collect),
    option("--march <number>", "the march to list in full and to draw (default: 1)", parseCount),
    option("--step <number>", "draw the march up to this step", parseCount),
    option("--zoom <factor>", "magnify the diagram around that step, or the last", parsePositive),
  ],
  Output: [
    option("-o, --output <path>", "write the diagram as SVG, or the view as an image; - is stdout"),
    option("--view <name>", "draw the whole picture instead")
      .choices(VIEWS)
      .conflicts(["pixel", "json", "line", "march", "step", "zoom"]),
  ],
  Field: [
    option("--function <name>", "the distance function, if it is not found: map, map.y or map.dist"),
    option("--pass <name>", 'the pass that marches, such as "Buffer A" (default: found)'),
  ],
  Picture: momentOptions(),
  Source: sourceOptions(),
  Machine: deviceOptions().filter(({ long }) => long === "--threads" || long === "--timeout"),
});
