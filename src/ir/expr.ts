import type { Builder } from "./builder.ts";
import type { Place, Step, Value } from "./nodes.ts";
import { OPERATIONS, type OperationName } from "./operations.ts";
import { nameOf, partCountOf, type Type } from "./types.ts";
import { typeAfter } from "./typing.ts";

export type Operand = Expr | Value | number | boolean;

const componentsOf = (letters: string): number[] => Array.from(letters, (letter) => "xyzw".indexOf(letter));

/** One component is a part, so that a single scalar has one spelling in the IR. */
const swizzleStep = (components: readonly number[]): Step =>
  components.length === 1 ? { kind: "part", part: components[0] } : { kind: "swizzle", components };

function memberStep(type: Type, name: string): Step {
  return { kind: "part", part: type.kind === "struct" ? type.members.findIndex((member) => member.name === name) : -1 };
}

type Chained = { readonly [Name in OperationName]: (...rest: Operand[]) => Expr };

/** Every operation as a method, with the receiver as its first operand. */
const Chained = class {} as new () => Chained;
for (const operation of Object.keys(OPERATIONS) as OperationName[]) {
  Chained.prototype[operation] = function (this: Expr, ...rest: Operand[]): Expr {
    return this.builder.apply(operation, this, ...rest);
  };
}

/** A value and the builder that made it, so that formulas read from left to right: `p.sub(centre).length()`. */
export class Expr extends Chained {
  readonly builder: Builder;
  readonly value: Value;

  constructor(builder: Builder, value: Value) {
    super();
    this.builder = builder;
    this.value = value;
  }

  get type(): Type {
    return this.value.type;
  }

  get x(): Expr {
    return this.at(0);
  }

  get y(): Expr {
    return this.at(1);
  }

  get z(): Expr {
    return this.at(2);
  }

  get w(): Expr {
    return this.at(3);
  }

  at(index: Operand): Expr {
    return this.builder.extract(this.value, this.builder.stepTo(this.type, index));
  }

  /** The components of a vector, the columns of a matrix and so on. A scalar is its own only part. */
  parts(): Expr[] {
    if (this.type.kind === "scalar") return [this];
    return Array.from({ length: partCountOf(this.type) }, (_, part) => this.at(part));
  }

  swizzle(components: string | readonly number[]): Expr {
    const step = swizzleStep(typeof components === "string" ? componentsOf(components) : components);
    return this.builder.extract(this.value, step);
  }

  member(name: string): Expr {
    return this.builder.extract(this.value, memberStep(this.type, name));
  }

  /** Suggests a name for this value in generated source. */
  named(name: string): this {
    if (this.value.kind !== "constant") this.value.name ??= name;
    return this;
  }
}

/** A place and the builder that reads and writes it. */
export class Ref {
  readonly builder: Builder;
  readonly place: Place;

  constructor(builder: Builder, place: Place) {
    this.builder = builder;
    this.place = place;
  }

  get type(): Type {
    return this.place.type;
  }

  get(): Expr {
    return this.builder.load(this.place);
  }

  set(value: Operand): void {
    this.builder.store(this.place, value);
  }

  at(index: Operand): Ref {
    const step = this.builder.stepTo(this.type, index);
    if (step.kind === "part" && this.type.kind === "vector") return this.swizzle([step.part]);
    const last = this.place.path.at(-1);
    if (step.kind !== "index" || last?.kind !== "swizzle") return this.after(step);
    return this.beforeSwizzle().at(
      this.builder.vector(...last.components.map((c) => this.builder.expr(c, "int"))).at(index),
    );
  }

  swizzle(selection: string | readonly number[]): Ref {
    const components = typeof selection === "string" ? componentsOf(selection) : selection;
    const last = this.place.path.at(-1);
    if (last?.kind !== "swizzle") return this.after(swizzleStep(components));
    return this.beforeSwizzle().swizzle(components.map((component) => last.components[component]));
  }

  member(name: string): Ref {
    return this.after(memberStep(this.type, name));
  }

  private after(step: Step): Ref {
    const type = typeAfter(this.type, step);
    if (!type) throw new TypeError(`IR: no such ${step.kind} of ${nameOf(this.type)}`);
    return new Ref(this.builder, { ...this.place, type, path: [...this.place.path, step] });
  }

  private beforeSwizzle(): Ref {
    const { variable, path } = this.place;
    return path.slice(0, -1).reduce((ref, step) => ref.after(step), this.builder.ref(variable));
  }
}
