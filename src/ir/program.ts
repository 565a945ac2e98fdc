import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { EntryPoint, Texture, Variable } from "./nodes.ts";

/** All that a device needs to draw frames, whether it came from shader files or from a scene. */
export interface Program {
  /** In the order that they run each frame. The last is the image. */
  readonly passes: readonly Pass[];
  readonly parameters: readonly ProgramParameter[];
  readonly warnings: readonly Diagnostic[];
}

export interface Pass {
  readonly name: string;
  /**
   * A `buffer` is RGBA32F at the size of the picture, and a `cube` is six square faces. Both start at zero. A pass that
   * reads itself or a later pass gets the frame before.
   */
  readonly target: "image" | "buffer" | "cube";
  /** A pixel entry. The image's alpha is what the shader wrote; making it opaque is up to the renderer. */
  readonly entry: EntryPoint;
  readonly inputs: readonly Input[];
  readonly channels: readonly Channel[];
}

/**
 * Where a uniform gets its value. A source is a list of numbers, and a uniform takes as many as it has components,
 * converted to its own kind and padded with zeros.
 */
export type InputSource =
  | {
      readonly kind:
        | "resolution" // width, height, 1
        | "time"
        | "timeDelta"
        | "frameRate"
        | "frame"
        | "date" // year, month from 0, day, seconds since midnight
        | "mouse" // as Shadertoy's iMouse: in pixels from the bottom left, then the click
        | "mouseFraction" // x and y from 0 to 1
        | "mouseButtons"
        | "sampleRate"
        | "cameraPosition"
        | "viewMatrix"
        | "cubeFace"; // 0 to 5 for +x, -x, +y, -y, +z, -z
    }
  /** Width, height and depth of each named texture in turn; zeros for one that the pass does not have. */
  | { readonly kind: "textureSizes"; readonly textures: readonly string[] }
  | { readonly kind: "parameter"; readonly name: string };

export interface Input {
  readonly uniform: Variable;
  readonly source: InputSource;
}

/** A value that users may set without recompiling. */
export interface ProgramParameter {
  readonly name: string;
  readonly type: Variable["type"];
  readonly initial: readonly number[];
  readonly min?: readonly number[];
  readonly max?: readonly number[];
  readonly step?: number;
  readonly isColor?: boolean;
}

export type ChannelSource =
  | { readonly kind: "pass"; readonly name: string }
  | {
      readonly kind: "media";
      /** One image or volume, or a cube's faces from +x to -z. */
      readonly paths: readonly string[];
      /** True for paths from a JSON file, which are looked up only inside the media folders. */
      readonly confined: boolean;
      /** True if the file's top row is at t = 1. */
      readonly flip: boolean;
    }
  | { readonly kind: "keyboard" }
  /** A stream that an offline render does not have. */
  | { readonly kind: "live"; readonly medium: "audio" | "video" | "webcam" | "microphone"; readonly path?: string }
  /** Nothing is bound, and lookups give opaque black. */
  | { readonly kind: "none" };

export interface Channel {
  readonly texture: Texture;
  readonly source: ChannelSource;
}
