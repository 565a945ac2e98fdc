import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/scene.ts";
import { chain, type Formula, formulaOf, type Scalar, scalar } from "./formula.ts";

export type Vec2 = readonly [Scalar, Scalar];
export type Vec3 = readonly [Scalar, Scalar, Scalar] | Vector;

/** Three formulas: a position, a direction or a linear colour. A single number stands for all three. */
export class Vector {
  readonly x: Formula;
  readonly y: Formula;
  readonly z: Formula;

  /** @internal */
  constructor(parts: readonly Scalar[]) {
    this.x = formulaOf(parts[0]);
    this.y = formulaOf(parts[1]);
    this.z = formulaOf(parts[2]);
  }

  /** Applies a function to each component. */
  map(change: (component: Formula, axis: number) => Scalar): Vector {
    return new Vector([this.x, this.y, this.z].map((part, axis) => scalar("What map returns", change(part, axis))));
  }

  add(other: Vec3 | Scalar): Vector {
    return this.zip("add", other);
  }

  sub(other: Vec3 | Scalar): Vector {
    return this.zip("sub", other);
  }

  mul(other: Vec3 | Scalar): Vector {
    return this.zip("mul", other);
  }

  div(other: Vec3 | Scalar): Vector {
    return this.zip("div", other);
  }

  mod(other: Vec3 | Scalar): Vector {
    return this.zip("mod", other);
  }

  min(other: Vec3 | Scalar): Vector {
    return this.zip("min", other);
  }

  max(other: Vec3 | Scalar): Vector {
    return this.zip("max", other);
  }

  clamp(low: Vec3 | Scalar = 0, high: Vec3 | Scalar = 1): Vector {
    return this.max(low).min(high);
  }

  abs(): Vector {
    return this.map((part) => part.abs());
  }

  floor(): Vector {
    return this.map((part) => part.floor());
  }

  fract(): Vector {
    return this.map((part) => part.fract());
  }

  sin(): Vector {
    return this.map((part) => part.sin());
  }

  cos(): Vector {
    return this.map((part) => part.cos());
  }

  dot(other: Vec3): Formula {
    const { x, y, z } = this.mul(other);
    return x.add(y).add(z);
  }

  cross(other: Vec3): Vector {
    const [x, y, z] = vector("The argument of cross", other);
    return new Vector([this.y, this.z, this.x]).mul([z, x, y]).sub(new Vector([this.z, this.x, this.y]).mul([y, z, x]));
  }

  length(): Formula {
    return chain("hypot", this.x, this.y, this.z);
  }

  normalize(): Vector {
    return this.div(this.length());
  }

  [Symbol.toPrimitive](hint: string): string {
    return hint === "string" ? "a vector" : fail(messages.plainArithmetic());
  }

  private zip(name: "add" | "sub" | "mul" | "div" | "mod" | "min" | "max", other: unknown): Vector {
    const parts = spread(`The argument of ${name}`, other);
    return this.map((part, axis) => part[name](parts[axis]));
  }
}

const isVector = (given: unknown): boolean => Array.isArray(given) || given instanceof Vector;

/** Checks what a user gave as a vector, and gives its components. */
export function vector(what: string, given: unknown, length = 3): Scalar[] {
  const parts = given instanceof Vector ? [given.x, given.y, given.z] : given;
  if (!Array.isArray(parts) || parts.length !== length) fail(messages.notVector(what, given, length));
  return [...parts].map((part) => scalar(what, part));
}

/** As `vector`, where one number stands for every component. */
export const spread = (what: string, given: unknown, length = 3): Scalar[] =>
  isVector(given) || given === undefined ? vector(what, given, length) : Array(length).fill(scalar(what, given));

export const vec3 = (x: Scalar, y: Scalar, z: Scalar): Vector => new Vector(vector("A part of vec3", [x, y, z]));
