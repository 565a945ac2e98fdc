import { constantOf } from "../../ir/constants.ts";
import type { Constant, DataBuffer, IrFunction, Parameter, Place, Sample, Texture, Variable } from "../../ir/nodes.ts";
import { type BasicType, INT, isBasic, type StructType, scalarKindsOf, type Type, UINT } from "../../ir/types.ts";
import { type Reach, reachOf } from "../../ir/walk.ts";
import { assignment, type Code, call, primary } from "./code.ts";
import type { Expressions } from "./expressions.ts";
import { assemble, hasLiteral, hexOf, literalOf } from "./literals.ts";
import { Names, type Reserved, wordPattern } from "./names.ts";
import type { Spellings } from "./spelling.ts";

export interface TextOptions {
  /**
   * The most iterations that one pixel or item may make in all of its loops that are not sure to end soon. After that
   * each such loop ends at once. Without it, loops are not bounded.
   */
  readonly loopLimit?: number;
  /** Uniforms to declare with a value, by name, so that nothing needs to set them. */
  readonly fixed?: ReadonlyMap<string, Constant>;
  /** Identifiers that the surrounding source uses. */
  readonly reserved?: readonly string[];
}

/** Everything that is bound by name from outside. */
export type External = Variable | Texture | DataBuffer;

interface Externals {
  readonly uniforms: readonly Variable[];
  readonly textures: readonly Texture[];
  readonly buffers: readonly DataBuffer[];
}

/** `value` is never written again, `constant` is known at compile time, and `global` belongs to one pixel or item. */
export type Storage = "value" | "variable" | "constant" | "global";

export interface Signature {
  readonly head: string;
  /** How the body names each parameter. */
  readonly parameters: readonly Code[];
  readonly prologue: readonly string[];
}

/** The declarations of one source text. A subclass gives its language's syntax. */
export abstract class Module {
  abstract readonly spellings: Spellings;
  /** Whether the language has `?:`, and commas in a loop's step. */
  abstract readonly hasCExpressions: boolean;
  /** Whether an operation on constants is an error, where at run time it would give a NaN or an infinity. */
  abstract readonly checksConstants: boolean;
  /** Set where a loop must count between constants: how far one that does not is counted. */
  readonly mostTurns: number | undefined;
  readonly names: Names;
  /** Module-level declarations, each after those that it uses. */
  readonly declarations: string[] = [];
  /** The most loop iterations that a call to each function makes without a guard. */
  readonly iterations = new Map<IrFunction, number>();
  private readonly options: TextOptions;
  private readonly known = new Map<unknown, string>();
  private readonly members = new Map<StructType, string[]>();
  private readonly keywords: RegExp;

  constructor({ keywords, builtins }: Reserved, options: TextOptions) {
    this.keywords = wordPattern(keywords);
    this.names = new Names(wordPattern(`${keywords} ${builtins}`), options.reserved);
    this.options = options;
  }

  protected abstract basicName(type: BasicType): string;
  protected abstract arrayName(element: string, length: number): string;
  protected abstract struct(name: string, members: readonly { name: string; type: Type }[]): string;
  protected abstract floatOfBits(bits: Code): Code;
  /** Declares a uniform, texture or buffer, and gives the text that stands for it. */
  protected abstract bind(external: External): string;
  /** A function's definition, under the name that `nameOf` gives. */
  protected abstract define(fn: IrFunction): string;
  /** Without its semicolon. With no initial value, the variable starts at zero. */
  abstract declare(storage: Storage, name: string, type: Type, initial?: Code): string;
  abstract signature(fn: IrFunction, names: Names, isWritten: (parameter: Parameter) => boolean): Signature;
  /** Whether a place can be passed for an `out` or `inout` parameter as it is, without going through a variable. */
  abstract canPass(place: Place): boolean;
  abstract reference(place: Code): Code;
  abstract sample(sample: Sample, operands: readonly Code[]): Code;
  abstract bufferLoad(buffer: DataBuffer, index: Code): Code;
  abstract bufferStore(buffer: DataBuffer, index: Code, value: Code): string;
  /** A variable to set before returning, in a language that cannot end a pixel from any depth. */
  abstract discardFlag(): Code | undefined;

  /** Names all that the functions reach before writing any of it, so that locals give way to those names. */
  write(roots: readonly IrFunction[]): Externals {
    const reaches = roots.map(reachOf);
    const named = <T extends External | IrFunction>(pick: (reach: Reach) => Iterable<T>): T[] => {
      const things = reaches.flatMap((reach) => [...pick(reach)]);
      return [...new Map(things.map((thing) => [this.nameOf(thing), thing])).values()];
    };
    const externals = {
      uniforms: named((reach) => reach.uniforms),
      textures: named((reach) => reach.textures),
      buffers: named((reach) => [...reach.buffersRead, ...reach.buffersWritten]),
    };
    named((reach) => reach.globals);
    for (const fn of named((reach) => reach.functions)) this.declarations.push(this.define(fn));
    return externals;
  }

  /** Gives what `make` gave the first time for this key. */
  once(key: unknown, make: () => string): string {
    const text = this.known.get(key) ?? make();
    this.known.set(key, text);
    return text;
  }

  nameOf(thing: External | IrFunction): string {
    if ("body" in thing) return this.once(thing, () => this.names.claim(thing.name));
    if ("space" in thing && thing.space === "global")
      return this.once(thing, () => this.global(thing.name, thing.type));
    const kind = "space" in thing ? "uniform" : "element" in thing ? "buffer" : "texture";
    return this.once(`${kind} ${thing.name}`, () => {
      const value = kind === "uniform" && this.options.fixed?.get(thing.name);
      if (!value) return this.bind(thing);
      return this.global(thing.name, value.type, this.constant(value), this.checksConstants ? "global" : "constant");
    });
  }

  helper(key: string, build: () => IrFunction): string {
    return this.once(key, () => {
      const fn = build();
      this.declarations.push(this.define(fn));
      return this.nameOf(fn);
    });
  }

  store(place: Place, target: Code, value: Code, _values: Expressions): string {
    return `${assignment(target, value, place.type.kind === "scalar")};`;
  }

  clampIndex(index: Code, type: Type, last: number): Code {
    return type === UINT
      ? call("min", index, primary(`${last}u`))
      : call("clamp", index, primary("0"), primary(`${last}`));
  }

  /** The variable that counts down the iterations left, if loops are bounded. */
  loopBudget(): Code | undefined {
    const limit = this.options.loopLimit;
    if (limit === undefined) return undefined;
    return primary(
      this.once("loopBudget", () => this.global("loopBudget", INT, this.constant(constantOf(INT, limit)))),
    );
  }

  readonly typeName = (type: Type): string => {
    if (type.kind === "array") return this.arrayName(this.typeName(type.element), type.length);
    if (type.kind !== "struct") return type.kind === "void" ? "void" : this.basicName(type);
    return this.once(type, () => {
      const name = this.names.claim(type.name);
      const members = type.members.map((member, i) => ({ name: this.memberName(type, i), type: member.type }));
      this.declarations.push(this.struct(name, members));
      return name;
    });
  };

  memberName(type: StructType, part: number): string {
    const scope = new Names(this.keywords);
    const names = this.members.get(type) ?? type.members.map(({ name }) => scope.claim(name));
    this.members.set(type, names);
    return names[part];
  }

  /** A constant. An array or a struct is declared once and then named. */
  constant({ type, words }: Constant): Code {
    const kinds = scalarKindsOf(type);
    const spell = (): Code => {
      const scalars = kinds.map((kind, i) =>
        hasLiteral(words[i], kind) ? literalOf(words[i], kind) : this.floatOfBits(hexOf(words[i])),
      );
      return assemble(type, scalars, this.typeName);
    };
    if (isBasic(type) || !kinds.every((kind, i) => hasLiteral(words[i], kind))) return spell();
    const hint = type.kind === "struct" ? `${words.some(Boolean) ? "" : "EMPTY "}${type.name.toUpperCase()}` : "TABLE";
    return primary(this.once(`${this.typeName(type)} ${words}`, () => this.global(hint, type, spell(), "constant")));
  }

  protected global(hint: string, type: Type, initial?: Code, storage: Storage = "global"): string {
    const name = this.names.claim(hint);
    this.declarations.push(`${this.declare(storage, name, type, initial)};`);
    return name;
  }

  /** The declarations, with a blank line on each side of one that has several lines. */
  get source(): string {
    const spaced = this.declarations.map((text) => (text.includes("\n") ? `\n${text}\n\n` : `${text}\n`));
    return `${spaced.join("").replaceAll("\n\n\n", "\n\n").trim()}\n`;
  }
}
