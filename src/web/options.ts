import { checkOneOf, checkRange, checkWhole, LIMITS } from "../render/limits.ts";
import { BACKENDS, type Backend } from "./backend.ts";
import type { ParameterSettings } from "./settings.ts";
import type { LoadOptions } from "./show.ts";

export interface MountOptions extends LoadOptions {
  /** Whether time runs from the start. It does by default. */
  readonly autoplay?: boolean;
  /** Where time starts, in seconds. */
  readonly time?: number;
  readonly parameters?: ParameterSettings;
  /** Whether the pointer and the keys reach the camera and the shader. They do by default. */
  readonly controls?: boolean;
  /** Pixels for each CSS pixel. By default the display's own ratio, up to 2. */
  readonly pixelRatio?: number;
  /** Lowers the resolution of moving pictures to hold 60 frames a second, or the rate given. On by default. */
  readonly adaptive?: boolean | number;
  /** Adds samples to a picture at rest: 16, or as many as given. On by default for scenes. */
  readonly refine?: boolean | number;
  /** `auto` is WebGL2, or WebAssembly where that is missing. */
  readonly backend?: Backend;
}

export const checkTime = (seconds: number): number => checkRange("time", seconds, -LIMITS.seconds, LIMITS.seconds);

export function checkOptions({ time = 0, pixelRatio = 1, adaptive, refine, backend = "auto" }: MountOptions): void {
  checkTime(time);
  checkRange("pixelRatio", pixelRatio, 0.01, 16);
  checkOneOf("backend", backend, BACKENDS);
  if (typeof adaptive === "number") checkRange("adaptive", adaptive, 1, 1000);
  if (typeof refine === "number") checkWhole("refine", refine, 1, LIMITS.samples);
}
