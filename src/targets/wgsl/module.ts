import type { Constant, DataBuffer, IrFunction, Parameter, Place, Sample, Variable } from "../../ir/nodes.ts";
import { type BasicType, BOOL, isBasic, scalarKindsOf, type Type, VOID } from "../../ir/types.ts";
import { braced, type Code, call, primary, unary } from "../text/code.ts";
import type { Expressions } from "../text/expressions.ts";
import { assemble } from "../text/literals.ts";
import { type External, Module, type Signature, type Storage, type TextOptions } from "../text/module.ts";
import { Names, wordPattern } from "../text/names.ts";
import type { Spellings } from "../text/spelling.ts";
import { FunctionWriter } from "../text/statements.ts";
import { RESERVED } from "./reserved.ts";
import {
  type Binding,
  HELPER_NAMES,
  isStoredAsWords,
  loaderOf,
  type Resources,
  spellSample,
  storerOf,
} from "./resources.ts";
import { SPELLINGS } from "./spellings.ts";
import { storeToSwizzle } from "./swizzles.ts";
import { UniformLayout } from "./uniforms.ts";

export interface WgslOptions extends TextOptions {
  /** Set where the target's first row is the picture's top, so that y derivatives change sign. */
  readonly isTopDown?: boolean;
}

const SCALARS = { float: "f32", int: "i32", uint: "u32", bool: "bool" };
const KEYWORDS = { value: "let", variable: "var", constant: "const", global: "var<private>" };

export class WgslModule extends Module implements Resources {
  readonly spellings: Spellings;
  readonly hasCExpressions = false;
  readonly checksConstants = true;
  readonly bindings: Binding[] = [];
  readonly layout = new UniformLayout();
  /** Statements that an entry point must run first. */
  readonly setup: string[] = [];
  private readonly memberNames = new Names(wordPattern(RESERVED.keywords));
  private readonly written: ReadonlySet<string>;

  constructor(written: Iterable<DataBuffer>, options: WgslOptions) {
    super(RESERVED, options);
    this.names.keepForLocals(HELPER_NAMES);
    this.written = new Set(Array.from(written, ({ name }) => name));
    this.spellings = options.isTopDown ? { ...SPELLINGS, dFdy: (site) => unary("-", SPELLINGS.dFdy(site)) } : SPELLINGS;
  }

  protected basicName(type: BasicType): string {
    if (type.kind === "scalar") return SCALARS[type.scalar];
    if (type.kind === "matrix") return `mat${type.columns}x${type.rows}f`;
    return `vec${type.length}${type.scalar === "bool" ? "<bool>" : type.scalar[0]}`;
  }

  protected arrayName(element: string, length: number): string {
    return `array<${element}, ${length}>`;
  }

  struct(name: string, members: readonly { name: string; type: Type }[]): string {
    return braced(
      `struct ${name}`,
      members.map((member) => `${member.name}: ${this.typeName(member.type)},`),
    ).join("\n");
  }

  /** Through a function, because a constant expression may not be infinite. */
  protected floatOfBits(bits: Code): Code {
    return call(
      this.textHelper("floatOfBits", "(bits: u32) -> f32", () => ["return bitcast<f32>(bits);"]),
      bits,
    );
  }

  override constant(constant: Constant): Code {
    const isEmpty = !isBasic(constant.type) && constant.words.every((word) => word === 0);
    return isEmpty ? call(this.typeName(constant.type)) : super.constant(constant);
  }

  resource(binding: Binding, hint: string, type: string, space = ""): string {
    const name = this.names.claim(hint);
    this.declarations.push(`@group(0) @binding(${this.bindings.push(binding) - 1}) var${space} ${name}: ${type};`);
    return name;
  }

  protected bind(external: External): string {
    if ("space" in external) return this.bindUniform(external);
    if ("dimension" in external) {
      return this.resource({ kind: "texture", texture: external }, external.name, `texture_${external.dimension}<f32>`);
    }
    const isWritten = this.written.has(external.name);
    const type = `array<${isStoredAsWords(external) ? "u32" : this.typeName(external.element)}>`;
    return this.resource(
      { kind: "buffer", buffer: external, isWritten },
      external.name,
      type,
      isWritten ? "<storage, read_write>" : "<storage>",
    );
  }

  private bindUniform(uniform: Variable): string {
    const block = this.once("uniforms", () => this.resource({ kind: "uniforms" }, "uniforms", "Uniforms", "<uniform>"));
    const member = this.layout.add(uniform, this.memberNames.claim(uniform.name));
    if (member.type === uniform.type) return `${block}.${member.name}`;
    const name = this.global(uniform.name, uniform.type);
    const value = this.ofWords(uniform.type, (i) => `${block}.${member.name}[${i >> 2}].${"xyzw"[i & 3]}`);
    this.setup.push(`${name} = ${value};`);
    return name;
  }

  ofWords(type: Type, wordAt: (i: number) => string): string {
    const scalars = scalarKindsOf(type).map((kind, i) =>
      call(kind === "bool" ? kind : `bitcast<${SCALARS[kind]}>`, primary(wordAt(i))),
    );
    return assemble(type, scalars, this.typeName).text;
  }

  textHelper(hint: string, signature: string, write: () => string[]): string {
    return this.once(`helper ${hint}`, () => {
      const name = this.names.claim(hint);
      this.declarations.push(braced(`fn ${name}${signature}`, write()).join("\n"));
      return name;
    });
  }

  protected define(fn: IrFunction): string {
    return new FunctionWriter(this, fn).write();
  }

  declare(storage: Storage, name: string, type: Type, initial?: Code): string {
    if (!initial) return `${KEYWORDS[storage === "value" ? "variable" : storage]} ${name}: ${this.typeName(type)}`;
    return `${KEYWORDS[storage]} ${name} = ${initial.text}`;
  }

  signature(fn: IrFunction, names: Names, isWritten: (parameter: Parameter) => boolean): Signature {
    const prologue: string[] = [];
    const list: string[] = [];
    const parameters = fn.parameters.map((parameter) => {
      const [name, type] = [names.claim(parameter.name), this.typeName(parameter.type)];
      if (parameter.direction !== "in") {
        list.push(`${name}: ptr<function, ${type}>`);
        return primary(`(*${name})`);
      }
      const given = isWritten(parameter) ? names.claim(`${name}In`) : name;
      if (given !== name) prologue.push(`var ${name} = ${given};`);
      list.push(`${given}: ${type}`);
      return primary(name);
    });
    const result = fn.result === VOID ? "" : ` -> ${this.typeName(fn.result)}`;
    return { head: `fn ${this.nameOf(fn)}(${list.join(", ")})${result}`, parameters, prologue };
  }

  /** A callee cannot otherwise reach its caller's local, so a pointer to one is as good as a copy. */
  canPass({ variable, path }: Place): boolean {
    return variable.space === "local" && path.length === 0;
  }

  override store(place: Place, target: Code, value: Code, values: Expressions): string {
    const last = place.path.at(-1);
    if (last?.kind !== "swizzle") return super.store(place, target, value, values);
    return storeToSwizzle(this, place, last.components, target, value, () => values.hold(value, place.type));
  }

  reference({ text }: Code): Code {
    return primary(text.startsWith("(*") ? text.slice(2, -1) : `&${text}`);
  }

  sample(sample: Sample, operands: readonly Code[]): Code {
    return spellSample(this, sample, operands);
  }

  bufferLoad(buffer: DataBuffer, index: Code): Code {
    return call(loaderOf(this, buffer), index);
  }

  bufferStore(buffer: DataBuffer, index: Code, value: Code): string {
    return `${call(storerOf(this, buffer), index, value).text};`;
  }

  /** WGSL's own `discard` lets the pixel run on, and compute shaders have none. */
  discardFlag(): Code {
    return primary(this.once("discarded", () => this.global("discarded", BOOL)));
  }
}
