import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/render.ts";
import { checkKind, checkOneOf, checkRange, checkSize, checkWhole, LIMITS } from "./limits.ts";
import type { Look } from "./look.ts";
import { type ParameterValue, resolveParameters } from "./parameters.ts";
import { feedbackPassesOf, type Playable } from "./playable.ts";
import type { Shot } from "./playback.ts";
import type { FrameState, ParameterValues, Size } from "./state.ts";

/** What users say about the frames that they want. */
export interface FrameSettings {
  /** 1280 by default. */
  readonly width?: number;
  /** 720 by default. */
  readonly height?: number;
  /** Of the first frame, in seconds. 0 by default. */
  readonly time?: number;
  /** 60 by default. It is also the rate at which a project with feedback plays up to `time`. */
  readonly fps?: number;
  /** Samples for each pixel. 1 by default for a shader. */
  readonly samples?: number;
  /** Keeps the alpha that the shader wrote. */
  readonly transparent?: boolean;
  /** Bits for each component. 8 by default; only 32 keeps values outside 0 to 1. */
  readonly depth?: Look["depth"];
  /** How many moments are averaged in each frame. 1 by default. */
  readonly motionBlur?: number;
  /** The share of a frame's time over which those moments are spread. 0.5 by default. */
  readonly shutter?: number;
  /** The program's own uniforms and parameters. */
  readonly set?: Readonly<Record<string, ParameterValue>>;
  /** As Shadertoy's iMouse: x and y in pixels from the bottom left, and then the click. */
  readonly mouse?: readonly number[];
  /** The calendar's reading at time 0, in UTC. The start of 2000 by default. */
  readonly date?: Date;
  /** The JavaScript key codes of keys that go down in the first frame and stay down. */
  readonly keys?: readonly number[];
}

/** Checked settings, with every default filled in. */
export interface Job {
  readonly size: Size;
  readonly look: Look;
  readonly blur: Shot["blur"];
  /** The time of frame 0. With feedback it is 0, and `history` frames are played before the job's first. */
  readonly origin: number;
  readonly history: number;
  readonly fps: number;
  readonly hasFeedback: boolean;
  readonly parameters: ParameterValues;
  readonly mouse: readonly number[];
  readonly date: Date | undefined;
  readonly keys: readonly number[];
}

export const DEFAULTS = { width: 1280, height: 720, fps: 60, shutter: 0.5 } as const;

export function planJob(program: Playable, settings: FrameSettings): Job {
  const { width = DEFAULTS.width, height = DEFAULTS.height, date } = settings;
  checkSize(width, height);
  const time = checkRange("time", settings.time ?? 0, -LIMITS.seconds, LIMITS.seconds);
  const fps = checkRange("fps", settings.fps ?? DEFAULTS.fps, 1 / LIMITS.fps, LIMITS.fps);
  const moments = checkWhole("motion blur", settings.motionBlur ?? 1, 1, LIMITS.samples);
  const shutter = checkRange("shutter", settings.shutter ?? DEFAULTS.shutter, 0, 1);
  if (date) checkRange("the date's year", checkKind("date", date, "a Date").getUTCFullYear(), 0, 9999);

  const hasFeedback = feedbackPassesOf(program).size > 0;
  const history = hasFeedback ? Math.round(time * fps) : 0;
  if (history < 0) fail(messages.negativeHistory());
  if (history > LIMITS.frames) fail(messages.longHistory(history, LIMITS.frames));
  return {
    size: { width, height },
    look: {
      samples: checkWhole("samples", settings.samples ?? program.samples ?? 1, 1, LIMITS.samples),
      transparent: settings.transparent ?? false,
      depth: checkOneOf("depth", settings.depth ?? 8, [8, 16, 32]),
    },
    blur: moments > 1 ? { moments, seconds: shutter / fps } : undefined,
    origin: hasFeedback ? 0 : time,
    history,
    fps,
    hasFeedback,
    parameters: resolveParameters(program.parameters, settings.set),
    mouse: checkKind("mouse", settings.mouse ?? [], "an array").map((value) =>
      checkRange("a mouse coordinate", value, -1e6, 1e6),
    ),
    date,
    keys: checkKind("keys", settings.keys ?? [], "an array").map((code) => checkWhole("a key code", code, 0, 255)),
  };
}

/** The state in which the program sees `frame` as its frame number. */
export function stateAt({ origin, fps, parameters, mouse, date, keys }: Job, frame: number): FrameState {
  const keyboard = { down: keys, pressed: frame === 0 ? keys : [], toggled: keys };
  return { time: origin + frame / fps, timeDelta: 1 / fps, frame, parameters, mouse, date, keyboard };
}
