import type { Input, InputSource, ProgramParameter } from "../ir/program.ts";
import { scalarKindsOf } from "../ir/types.ts";
import { wordOf } from "../ir/words.ts";
import type { DeviceImage } from "./device.ts";
import type { FrameState, Size } from "./state.ts";

/** Where inputs take their values from. */
export interface InputContext {
  readonly size: Size;
  readonly state: FrameState;
  readonly parameters: readonly ProgramParameter[];
  readonly images?: ReadonlyMap<string, Pick<DeviceImage, "shape">>;
  readonly cubeFace?: number;
}

const DEFAULT_DATE = Date.UTC(2000, 0, 1);
const DAY_MS = 86_400_000;
const SAMPLE_RATE = 44_100;
const CAMERA_POSITION = [0, 0, 1];
const VIEW_MATRIX = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -1, 1];

function calendarOf({ date, time }: FrameState): number[] {
  const ms = (date?.getTime() ?? DEFAULT_DATE) + 1000 * time;
  const midnight = new Date(Math.floor(ms / DAY_MS) * DAY_MS);
  return [midnight.getUTCFullYear(), midnight.getUTCMonth(), midnight.getUTCDate(), (ms - midnight.getTime()) / 1000];
}

function numbersOf(source: InputSource, context: InputContext): readonly number[] {
  const { size, state } = context;
  const [mouseX = 0, mouseY = 0, clickX = 0] = state.mouse ?? [];
  switch (source.kind) {
    case "resolution":
      return [size.width, size.height, 1];
    case "time":
      return [state.time];
    case "timeDelta":
      return [state.timeDelta];
    case "frameRate":
      return [state.timeDelta > 0 ? 1 / state.timeDelta : 0];
    case "frame":
      return [state.frame];
    case "date":
      return calendarOf(state);
    case "mouse":
      return state.mouse ?? [];
    case "mouseFraction":
      return [mouseX / size.width, mouseY / size.height];
    case "mouseButtons":
      return [clickX > 0 ? 1 : 0];
    case "sampleRate":
      return [SAMPLE_RATE];
    case "cameraPosition":
      return state.cameraPosition ?? CAMERA_POSITION;
    case "viewMatrix":
      return state.viewMatrix ?? VIEW_MATRIX;
    case "cubeFace":
      return [context.cubeFace ?? 0];
    case "textureSizes":
      return source.textures.flatMap((name) => {
        const shape = context.images?.get(name)?.shape;
        return shape ? [shape.width, shape.height, shape.dimension === "3d" ? shape.depth : 1] : [0, 0, 0];
      });
    case "parameter":
      return (
        state.parameters?.get(source.name) ?? context.parameters.find(({ name }) => name === source.name)?.initial ?? []
      );
  }
}

/** The words of each input's uniform. */
export function uniformsOf(inputs: readonly Input[], context: InputContext): Map<string, Int32Array> {
  return new Map(
    inputs.map(({ uniform, source }) => {
      const numbers = numbersOf(source, context);
      return [uniform.name, Int32Array.from(scalarKindsOf(uniform.type), (kind, i) => wordOf(numbers[i] ?? 0, kind))];
    }),
  );
}
