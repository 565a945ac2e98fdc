/** Numbers by parameter name, already checked by `resolveParameters`. */
export type ParameterValues = ReadonlyMap<string, readonly number[]>;

/** Sets of JavaScript key codes. */
export interface KeyboardState {
  readonly down: readonly number[];
  /** The keys that went down in this very frame. */
  readonly pressed: readonly number[];
  readonly toggled: readonly number[];
}

/** All that a frame depends on, beside its size and the frames before it. */
export interface FrameState {
  readonly time: number;
  readonly timeDelta: number;
  readonly frame: number;
  /** As Shadertoy's iMouse. Zero by default. */
  readonly mouse?: readonly number[];
  /** The calendar's reading at time 0, in the date's UTC fields. */
  readonly date?: Date;
  readonly keyboard?: KeyboardState;
  readonly parameters?: ParameterValues;
  readonly cameraPosition?: readonly number[];
  /** Sixteen numbers, in columns. */
  readonly viewMatrix?: readonly number[];
}

export interface Size {
  readonly width: number;
  readonly height: number;
}
