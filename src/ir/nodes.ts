/**
 * The IR: typed functions with structured control flow. Its rules, which `validate` checks:
 *
 * - A block runs its statements in order. An instruction is a statement that is also a value: it is computed once,
 *   where it stands, and can be used by later statements of that block and of blocks nested in them.
 * - A variable holds state. It starts at zero, and a local starts again each time its `declare` runs.
 * - Nothing is undefined. An index out of range is clamped, and a function that runs off its end returns zero.
 * - Arguments are copied in and out. No function reaches itself.
 * - `break`, `continue`, `return` and `discard` end their block.
 * - Uniforms, buffers and textures are bound by name. A program is whatever its entry function reaches.
 */
import type { Span } from "../diagnostics/span.ts";
import type { OperationName } from "./operations.ts";
import type { ScalarType, Type, VectorType } from "./types.ts";
import type { Word } from "./words.ts";

export interface Variable {
  readonly name: string;
  readonly type: Type;
  /** A global belongs to one pixel or batch item, and is seen by all its functions. A uniform is read-only. */
  readonly space: "local" | "global" | "uniform";
  readonly span?: Span;
}

export interface Parameter extends Variable {
  readonly space: "local";
  readonly direction: "in" | "out" | "inout";
}

/** An array that the host supplies. One entry point reads a buffer or writes it, never both. */
export interface DataBuffer {
  readonly name: string;
  readonly element: ScalarType | VectorType;
  /** On a CPU, elements may overlap: this is then the number of words from the start of one to the next. */
  readonly stride?: number;
}

export interface Sampler {
  readonly minFilter: "nearest" | "linear";
  readonly magFilter: "nearest" | "linear";
  readonly mipFilter: "none" | "nearest" | "linear";
  readonly wrap: "clamp" | "repeat" | "mirror";
}

/** A texture and the way it is sampled. Both are fixed at compile time, so textures are not values. */
export interface Texture {
  readonly name: string;
  readonly dimension: "2d" | "cube" | "3d";
  readonly format: "rgba8" | "srgba8" | "rgba32f";
  readonly sampler: Sampler;
}

/** One step into a value. A swizzle is always the last step of a path. */
export type Step =
  | { readonly kind: "part"; readonly part: number }
  | { readonly kind: "index"; readonly index: Value }
  | { readonly kind: "swizzle"; readonly components: readonly number[] };

/** A variable, or a part of one. */
export interface Place {
  readonly kind: "place";
  readonly type: Type;
  readonly variable: Variable;
  readonly path: readonly Step[];
}

export interface Constant {
  readonly kind: "constant";
  readonly type: Type;
  readonly words: readonly Word[];
}

interface Located {
  readonly span?: Span;
}

interface Computed extends Located {
  readonly type: Type;
  /** A hint for text targets and the inspector. */
  name?: string;
}

export interface Operation extends Computed {
  readonly kind: "operation";
  readonly operation: OperationName;
  readonly operands: readonly Value[];
  /** Whether a CPU must round every product in it, even if it could fuse them with sums. */
  isUnfused?: boolean;
  /** In `min` and `max`: whether a CPU gives the second operand, and not the first, when either is NaN. */
  trustsSecond?: boolean;
}

/**
 * Joins the operands' scalars in order: a vector from scalars and vectors of its kind, or any other type from exactly
 * its parts. A single scalar fills a vector.
 */
export interface Construct extends Computed {
  readonly kind: "construct";
  readonly operands: readonly Value[];
}

export interface Extract extends Computed {
  readonly kind: "extract";
  readonly base: Value;
  readonly step: Step;
}

export interface Load extends Computed {
  readonly kind: "load";
  readonly place: Place;
}

export interface Call extends Computed {
  readonly kind: "call";
  readonly callee: IrFunction;
  /** A value for each `in` parameter, and a place for each other. */
  readonly operands: readonly (Value | Place)[];
}

export interface BufferLoad extends Computed {
  readonly kind: "bufferLoad";
  readonly buffer: DataBuffer;
  readonly index: Value;
}

/**
 * A texture lookup. The operands of each mode, after the coordinate:
 * `bias` a float added to the level that derivatives give; `level` a float; `gradient` two vectors;
 * `fetch` an int level, with an integer coordinate. `size` has only an int level.
 */
export interface Sample extends Computed {
  readonly kind: "sample";
  readonly texture: Texture;
  readonly mode: "bias" | "level" | "gradient" | "fetch" | "size";
  readonly operands: readonly Value[];
  /** In texels. */
  readonly offset?: readonly number[];
}

/**
 * Equals its int operand, within its own body only. A target that runs pixels side by side runs the body once for each
 * distinct value, so that whatever depends on it stays scalar.
 */
export interface Distinct extends Computed {
  readonly kind: "distinct";
  readonly operand: Value;
  readonly body: Block;
}

export type Instruction = Operation | Construct | Extract | Load | Call | BufferLoad | Sample;
export type Value = Constant | Instruction | Distinct;

export interface Declare extends Located {
  readonly kind: "declare";
  readonly variable: Variable;
  readonly initial?: Value;
}

export interface Store extends Located {
  readonly kind: "store";
  readonly place: Place;
  readonly value: Value;
}

export interface BufferStore extends Located {
  readonly kind: "bufferStore";
  readonly buffer: DataBuffer;
  readonly index: Value;
  readonly value: Value;
}

export interface If extends Located {
  readonly kind: "if";
  readonly condition: Value;
  readonly accept: Block;
  readonly reject: Block;
}

/**
 * Runs `test`, leaves unless `condition` holds, runs `body` and then `step`, and starts again. `continue` goes to
 * `step`. The three blocks do not see each other's values, and only `body` may jump.
 */
export interface Loop extends Located {
  readonly kind: "loop";
  readonly test: Block;
  readonly condition: Value;
  readonly body: Block;
  readonly step: Block;
  /** Whether each turn is a job of its own, such as a sample of a pixel, with the whole loop limit to itself. */
  readonly renewsLimit?: boolean;
}

export interface Return extends Located {
  readonly kind: "return";
  readonly value?: Value;
}

/** `discard` ends the pixel at once, wherever it stands. */
interface Jump extends Located {
  readonly kind: "break" | "continue" | "discard";
}

export type Statement = Instruction | Distinct | Declare | Store | BufferStore | If | Loop | Return | Jump;
export type Block = readonly Statement[];

export interface IrFunction extends Located {
  readonly name: string;
  readonly parameters: readonly Parameter[];
  readonly result: Type;
  readonly body: Block;
}

export interface EntryPoint {
  /**
   * - `pixel`: `vec4 main(vec2 fragCoord)` gives a colour. A discarded pixel is transparent black.
   * - `grid`: `void main(ivec2 cell)` runs over a rectangle, in 2x2 quads, and stores to buffers.
   * - `batch`: `void main(int item)` runs over a range, and stores to buffers. It takes no derivatives.
   */
  readonly kind: "pixel" | "grid" | "batch";
  readonly main: IrFunction;
}
