import type { Input, Program } from "../ir/program.ts";
import type { Bindings, Device, Resource } from "./device.ts";
import type { FrameState } from "./state.ts";

/** A program, with whatever else the renderer must do for it. */
export interface Playable extends Program {
  /** Samples per pixel, unless the user chooses. */
  readonly samples?: number;
  /** Compiles the work that has to be done before each frame. */
  preparer?(device: Device): Promise<Preparer>;
}

export interface Preparer extends Resource {
  /** Makes the storage of one playback. Several may be in use at once. */
  open(): Preparation;
}

export interface Preparation extends Resource {
  /** Gives what the passes bind beside their own inputs and channels. The frame before has ended by then. */
  prepare(frame: FrameToPrepare): Promise<Partial<Bindings>>;
}

export interface FrameToPrepare {
  readonly state: FrameState;
  /** The values of any inputs in this frame, parameters included. */
  uniformsOf(inputs: readonly Input[]): Map<string, Int32Array>;
  readonly signal?: AbortSignal;
}

/** The names of the passes whose last frame is read, by themselves or by an earlier pass. */
export function feedbackPassesOf({ passes }: Program): Set<string> {
  const names = passes.map((pass) => pass.name);
  return new Set(
    passes.flatMap(({ channels }, position) =>
      channels.flatMap(({ source }) =>
        source.kind === "pass" && names.indexOf(source.name) >= position ? source.name : [],
      ),
    ),
  );
}
