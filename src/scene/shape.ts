import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/scene.ts";
import { callable, direction, noSurplus, options, positive, size, whole } from "./arguments.ts";
import { Figure } from "./figure.ts";
import { displace, wind } from "./forms/deform.ts";
import { cornersOf } from "./forms/extent.ts";
import type { Form } from "./forms/form.ts";
import { repeatAlong, repeatAround } from "./forms/repeat.ts";
import { extrude, revolve } from "./forms/sweep.ts";
import { elongate, rotate, rotateAround, scale, translate } from "./forms/transform.ts";
import { half } from "./formula/arithmetic.ts";
import { type Formula, formulaOf, type Scalar, scalar } from "./formula/formula.ts";
import { noise } from "./formula/noise.ts";
import { record } from "./formula/routine.ts";
import { deriveSteepness, probeOf, type Steepness, sampleSteepness } from "./formula/steepness.ts";
import { spread, type Vec2, type Vec3, Vector, vector } from "./formula/vector.ts";

interface RepeatOptions {
  /** How many copies along each axis, centred on the original. Without it they go on for ever. */
  readonly count?: number | readonly number[];
}

/** Each is derived from the formula if it can be, and estimated by sampling if not. */
interface DisplaceOptions {
  /** The furthest that the surface moves. */
  readonly amplitude?: Scalar;
  /** The steepest slope of the function. */
  readonly lipschitz?: Scalar;
}

interface NoiseOptions {
  /** The furthest that the surface moves. */
  readonly amplitude?: Scalar;
  /** Bumps per unit of length. */
  readonly frequency?: Scalar;
  /** Layers of detail, each twice as fine and half as high as the last. */
  readonly octaves?: number;
}

const MOST_COPIES = 1_000_000;

function repeated(form: Form, spacing: unknown, given: RepeatOptions, dimensions: number): Form {
  const { count = Infinity } = options("repeat", given, ["count"]);
  const counts = typeof count === "number" ? Array(dimensions).fill(count) : count;
  if (counts?.length !== dimensions) fail(messages.notVector("The count of repeat", count, dimensions));
  return spread("The spacing of repeat", spacing, dimensions).reduce((copies: Form, step, axis) => {
    if (counts[axis] !== Infinity) whole("The count of repeat", counts[axis], 1, MOST_COPIES);
    if (step === 0 || counts[axis] === 1) return copies;
    return repeatAlong(copies, axis, positive("The spacing of repeat", step), counts[axis]);
  }, form);
}

const polarCount = (count: unknown): number => whole("The count of repeatPolar", count, 1, MOST_COPIES);

const factorsOf = (given: unknown, dimensions: number): Scalar[] => {
  const what = "The factor of scale";
  const parts = spread(what, given, dimensions);
  const isEven = parts.every((part) => part === parts[0]);
  return isEven ? Array(dimensions).fill(positive(what, parts[0])) : parts.map((part) => positive(what, part));
};

const halfLengths = (given: unknown, dimensions: number): Scalar[] =>
  spread("The lengths of elongate", given, dimensions).map((part) => half(size("The lengths of elongate", part)));

/** A solid. Y is up, and angles are in radians and right-handed. */
export class Shape extends Figure {
  /** @internal */
  readonly dimensions = 3;

  translate(offset: Vec3): this {
    return this.with(translate(this.form, vector("The offset of translate", offset)));
  }

  rotate(axis: Vec3, angle: Scalar): this {
    return this.with(rotate(this.form, direction("The axis of rotate", axis), scalar("The angle of rotate", angle)));
  }

  rotateX(angle: Scalar): this {
    return this.with(rotateAround(this.form, 0, scalar("The angle of rotateX", angle)));
  }

  rotateY(angle: Scalar): this {
    return this.with(rotateAround(this.form, 1, scalar("The angle of rotateY", angle)));
  }

  rotateZ(angle: Scalar): this {
    return this.with(rotateAround(this.form, 2, scalar("The angle of rotateZ", angle)));
  }

  scale(factor: Scalar | Vec3): this;
  scale(factor: Scalar | Vec3, ...surplus: unknown[]): this {
    noSurplus("scale([x, y, z])", surplus);
    return this.with(scale(this.form, factorsOf(factor, 3)));
  }

  /** Copies on a grid. A spacing of 0 leaves that axis alone. */
  repeat(spacing: Scalar | Vec3, how: RepeatOptions = {}): this {
    return this.with(repeated(this.form, spacing, how, 3));
  }

  /** Copies evenly around the y axis. */
  repeatPolar(count: number): this {
    return this.with(repeatAround(this.form, 1, polarCount(count)));
  }

  /** Cuts the shape through the origin and stretches the cut by these lengths. */
  elongate(lengths: Vec3): this {
    return this.with(elongate(this.form, halfLengths(lengths, 3)));
  }

  /** About the y axis, by `rate` radians for each unit of height. */
  twist(rate: Scalar): this {
    return this.with(wind("twist", this.form, 1, 1, scalar("The rate of twist", rate)));
  }

  /** Curls the x axis up towards y, by `rate` radians for each unit of length. */
  bend(rate: Scalar): this {
    return this.with(wind("bend", this.form, 2, 0, scalar("The rate of bend", rate)));
  }

  /** Moves the surface outward by a function of position. */
  displace(height: (p: Vector) => Scalar, known: DisplaceOptions = {}): this {
    const { amplitude, lipschitz } = options("displace", known, ["amplitude", "lipschitz"]);
    callable("The argument of displace", height);
    const routine = record(3, (p) => [scalar("What displace's function returns", height(new Vector(p)))]);
    const derived = deriveSteepness(routine, [Infinity, Infinity, Infinity]);
    let sampled: Steepness | undefined;
    const estimate = (key: keyof Steepness): Scalar => {
      if (derived[key] !== Infinity) return derived[key];
      sampled ??= sampleSteepness(probeOf(routine), cornersOf(this.form.extent));
      return sampled?.[key] ?? fail(messages.noSlope("The function of displace"));
    };
    return this.with(
      displace(this.form, routine, {
        size: amplitude === undefined ? estimate("size") : size("The amplitude of displace", amplitude),
        slope: lipschitz === undefined ? estimate("slope") : size("The lipschitz of displace", lipschitz),
      }),
    );
  }

  /** Roughens the surface. */
  noise(how: NoiseOptions = {}): this {
    const {
      amplitude = 0.05,
      frequency = 4,
      octaves = 1,
    } = options("noise", how, ["amplitude", "frequency", "octaves"]);
    const layers = whole("The octaves of noise", octaves, 1, 8);
    const height = formulaOf(size("The amplitude of noise", amplitude)).div(2 - 2 ** (1 - layers));
    const fineness = positive("The frequency of noise", frequency);
    // The shift keeps the layers' lattices from lining up.
    const layer = (p: Vector, i: number): Formula =>
      noise(
        p
          .mul(fineness)
          .mul(2 ** i)
          .add(17.3 * i),
      ).div(2 ** i);
    return this.displace((p) =>
      Array.from({ length: layers }, (_, i) => layer(p, i))
        .reduce((sum, next) => sum.add(next))
        .mul(height),
    );
  }
}

/** An outline in the xy plane, to extrude or revolve. */
export class Shape2D extends Figure {
  /** @internal */
  readonly dimensions = 2;

  translate(offset: Vec2): this {
    return this.with(translate(this.form, [...vector("The offset of translate", offset, 2), 0]));
  }

  /** Anticlockwise. */
  rotate(angle: Scalar): this {
    return this.with(rotateAround(this.form, 2, scalar("The angle of rotate", angle)));
  }

  scale(factor: Scalar | Vec2): this;
  scale(factor: Scalar | Vec2, ...surplus: unknown[]): this {
    noSurplus("scale([x, y])", surplus);
    const [x, y] = factorsOf(factor, 2);
    return this.with(scale(this.form, [x, y, y]));
  }

  repeat(spacing: Scalar | Vec2, how: RepeatOptions = {}): this {
    return this.with(repeated(this.form, spacing, how, 2));
  }

  /** Copies evenly around the origin. */
  repeatPolar(count: number): this {
    return this.with(repeatAround(this.form, 2, polarCount(count)));
  }

  elongate(lengths: Vec2): this {
    return this.with(elongate(this.form, [...halfLengths(lengths, 2), 0]));
  }

  /** Along z, centred on the xy plane. */
  extrude(depth: Scalar): Shape {
    return new Shape(extrude(this.form, half(size("The depth of extrude", depth))));
  }

  /** About the y axis, after moving `offset` along x. What is left of the axis is dropped. */
  revolve(offset: Scalar = 0): Shape {
    return new Shape(revolve(this.form, scalar("The offset of revolve", offset)));
  }
}

/** Checks what a user gave as a solid. */
export function solid(what: string, given: unknown): Shape {
  if (given instanceof Shape) return given;
  return fail(given instanceof Shape2D ? messages.flatShape(what) : messages.notShape(what, given));
}
