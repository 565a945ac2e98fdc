/** From `render`'s flags to the frames that are wanted and the place where they go. */
import { extname, join, parse } from "node:path";
import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/cli.ts";
import { statsOf } from "../node/files.ts";
import { FORMATS, type Format, formatOfExtension, isVideo } from "../node/formats.ts";
import { checkWhole, LIMITS } from "../render/limits.ts";
import { expected } from "./parse.ts";

export interface PlanFlags {
  readonly output?: string;
  readonly format?: Format;
  readonly frames?: number;
  readonly duration?: number;
  readonly range?: readonly [first: number, last: number];
  readonly shard?: readonly [index: number, count: number];
}

export interface Destination {
  readonly format: Format;
  /** Undefined for standard output. */
  readonly path: string | undefined;
  /** Whether the path is a pattern, which gives each frame a file of its own. */
  readonly isNumbered: boolean;
}

const FRAME_NUMBER = /%(0\d{1,2})?d/;

export const framePathOf = (pattern: string, number: number): string =>
  pattern.replace(FRAME_NUMBER, (_, digits = "0") => String(number).padStart(Number(digits), "0"));

export function parseRange(text: string): PlanFlags["range"] {
  const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(text) ?? [];
  return Number(first) <= Number(last) ? [Number(first), Number(last)] : expected("FIRST-LAST, such as 100-199");
}

export function parseShard(text: string): PlanFlags["shard"] {
  const [, index, count] = (/^(\d+)\/(\d+)$/.exec(text) ?? []).map(Number);
  return index >= 1 && index <= count ? [index, count] : expected("I/N with I from 1 to N, such as 2/8");
}

export function destinationOf(file: string, flags: PlanFlags): Destination {
  const { output = "./", frames = 1, duration, range } = flags;
  if (output === "-") return { format: flags.format ?? "png", path: undefined, isNumbered: false };

  const isFolder = /[\\/]$/.test(output) || statsOf(output)?.isDirectory();
  const named = isFolder ? join(output, `${parse(file).name}.${FORMATS[flags.format ?? "png"].extensions[0]}`) : output;
  const extension = extname(named);
  const extensions = Object.values(FORMATS).map(({ extensions }) => extensions[0]);
  const format =
    flags.format ?? formatOfExtension(extension.slice(1)) ?? fail(messages.unknownExtension(named, extensions));
  if (FRAME_NUMBER.test(named)) {
    return isVideo(format) ? fail(messages.videoIsOneFile(named)) : { format, path: named, isNumbered: true };
  }
  const needsNumbers =
    (frames > 1 || duration !== undefined || range !== undefined) && !isVideo(format) && format !== "rgba";
  const path = needsNumbers ? `${named.slice(0, named.length - extension.length)}-%04d${extension}` : named;
  return { format, path, isNumbered: needsNumbers };
}

/** The numbers of this run's frames. A shard is one unbroken stretch, so that shards join end to end. */
export function frameNumbersOf({ frames, duration, range, shard = [1, 1] }: PlanFlags, fps: number): number[] {
  const length = frames ?? (duration ? Math.max(1, Math.round(duration * fps)) : (range?.[1] ?? 0) + 1);
  checkWhole("the number of frames", length, 1, LIMITS.frames);
  const [first, last] = range ?? [0, length - 1];
  if (last >= length) fail(messages.rangeOutsideJob(last, length));
  const [start, end] = [shard[0] - 1, shard[0]].map(
    (index) => first + Math.ceil(((last + 1 - first) * index) / shard[1]),
  );
  return Array.from({ length: end - start }, (_, i) => start + i);
}
