/** The groups of options that commands share. */
import { type Command, Option } from "commander";
import { BACKENDS, type DeviceOptions } from "../node/device.ts";
import { DEFAULTS, type FrameSettings } from "../render/job.ts";
import type { Size } from "../render/state.ts";
import {
  collect,
  collectPairs,
  expected,
  parseCount,
  parseDate,
  parseKeys,
  parseNumber,
  parseNumbers,
  parsePositive,
  parseSize,
} from "./parse.ts";

export interface SourceFlags {
  readonly include?: readonly string[];
  readonly define?: Readonly<Record<string, string>>;
  readonly channel?: Readonly<Record<string, string>>;
  readonly media?: readonly string[];
  readonly placeholderMedia?: boolean;
  readonly shader?: string;
}

export interface MomentFlags extends Pick<FrameSettings, "time" | "fps" | "set" | "mouse" | "date" | "keys"> {
  readonly size?: Size;
}

export interface DeviceFlags extends DeviceOptions {
  /** In seconds. */
  readonly timeout?: number;
  readonly verbose?: boolean;
}

export function option<T>(flags: string, description: string, parse?: (text: string, earlier: T) => T): Option {
  return parse ? new Option(flags, description).argParser(parse) : new Option(flags, description);
}

/** How FILE is read. */
export const sourceOptions = (): Option[] => [
  option("-I, --include <folder>", "search this folder for #include", collect),
  option("-D, --define <name[=value]>", "define a macro", collectPairs("NAME or NAME=VALUE", "1")),
  option(
    "--channel <name=source>",
    "bind a sampler to an image, a shader, self or keyboard; 0 means iChannel0",
    collectPairs("NAME=SOURCE, such as 0=noise.png"),
  ),
  option("--shader <id>", "which shader of a JSON file that holds several, by id or name"),
  option("--media <folder>", "search this folder for the images and volumes that a project names", collect),
  option("--placeholder-media", "use noise for missing media, and silence for sound"),
];

export const setOption = (): Option =>
  option("--set <name=value>", "set a uniform or parameter: 0.5, 1,0,0, true or #ff8800", collectPairs("NAME=VALUE"));

export const timeOptions = (): Option[] => [
  option("--time <seconds>", "the time of the first frame (default: 0)", parseNumber),
  setOption(),
];

/** All that a frame depends on. */
export const momentOptions = (): Option[] => [
  option("--size <WxH>", `in pixels (default: ${DEFAULTS.width}x${DEFAULTS.height})`, parseSize),
  ...timeOptions(),
  option("--fps <rate>", `frames a second (default: ${DEFAULTS.fps})`, parsePositive),
  option("--mouse <x,y[,z,w]>", "in pixels from the bottom left, then the click", parseNumbers("X,Y or X,Y,Z,W", 2, 4)),
  option("--date <date>", "the calendar at time 0, or now (default: 2000-01-01)", parseDate),
  option("--keys <keys>", "keys held down, such as w,space,left", parseKeys),
];

/** The longest that a timer can wait. */
const MAX_TIMEOUT = 2_000_000;

const parseTimeout = (text: string): number =>
  parsePositive(text) <= MAX_TIMEOUT ? parsePositive(text) : expected(`at most ${MAX_TIMEOUT} seconds`);

export const backendOption = (): Option =>
  option("--backend <name>", "what runs the code (default: auto)").choices(BACKENDS);

export const deviceOptions = (): Option[] => [
  backendOption(),
  option("--threads <count>", "worker threads (default: all the CPUs allowed)", parseCount),
  option("--timeout <seconds>", "stop with an error after this long", parseTimeout),
  option("--verbose", "say which back end ran, and how long it took"),
];

export function frameSettingsOf({ size, time, fps, set, mouse, date, keys }: MomentFlags): FrameSettings {
  return { ...size, time, fps, set, mouse, date, keys };
}

/** Adds options to a command, under the headings that its help shows. */
export function addOptions(command: Command, groups: Readonly<Record<string, readonly Option[]>>): void {
  for (const [heading, options] of Object.entries(groups)) {
    for (const each of options) command.addOption(each.helpGroup(`${heading}:`));
  }
}
