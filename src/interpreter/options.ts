import type { Arithmetic } from "../builtins/arithmetic.ts";
import type { Call, Loop, Statement, Value } from "../ir/nodes.ts";
import type { Word } from "../ir/words.ts";

/** The words that a value in scope has now, in the observed pixel. The list is the caller's to keep. */
export type WordsOf = (value: Value) => Word[];

/** Follows one pixel or call through the program's own functions. The insides of built-ins are not shown. */
export interface Observer {
  /**
   * An instruction or a store is shown once it has run, so `wordsOf` knows its value. An `if`, a loop, a `distinct` and
   * a jump are shown as they begin.
   */
  statement?(statement: Statement, wordsOf: WordsOf): void;
  enter?(call: Call, wordsOf: WordsOf): void;
  /** Not reached by a pixel that the callee discards. */
  leave?(call: Call, wordsOf: WordsOf): void;
  /** The loop's body is about to run. Turns count from 0. */
  turn?(loop: Loop, turn: number): void;
}

export interface InterpreterOptions {
  /** `portable` unless given. */
  readonly arithmetic?: Arithmetic;
  /** The words of each uniform's flat layout. One that is missing is zero. */
  readonly uniforms?: ReadonlyMap<string, ArrayLike<Word>>;
  /** Read and written in place. A texture is the buffer of its name. */
  readonly buffers?: ReadonlyMap<string, Int32Array>;
  /** The most turns that all the loops of one call, pixel or item may take together. */
  readonly loopLimit?: number;
  readonly observer?: Observer;
}

export interface ReplayOptions extends InterpreterOptions {
  readonly signal?: AbortSignal;
}
