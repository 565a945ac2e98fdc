import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/scene.ts";
import { between, noSurplus, options, size, TINY } from "./arguments.ts";
import type { Color } from "./color.ts";
import { morph, round, shell } from "./forms/deform.ts";
import { AXIS_NAMES, cornersOf } from "./forms/extent.ts";
import { fold, normalized, type Operation } from "./forms/fold.ts";
import { type Form, MOST_LEAVES } from "./forms/form.ts";
import type { Member } from "./forms/group.ts";
import type { Joint } from "./forms/joint.ts";
import { mirror } from "./forms/repeat.ts";
import { half, max } from "./formula/arithmetic.ts";
import { evaluate } from "./formula/evaluate.ts";
import { type Scalar, scalar } from "./formula/formula.ts";
import { type ByPosition, type Material, paint } from "./material.ts";

/** With neither, the surfaces meet in a sharp crease. */
export interface JoinOptions {
  /** The width of a smooth joint. */
  readonly blend?: Scalar;
  /** The width of a flat bevel. */
  readonly chamfer?: Scalar;
}

/** A fold that is not built until it is used, so that a chain of any length can become one flat list. */
interface Pending {
  readonly operation: Operation;
  readonly joint: Joint;
  readonly width: Scalar;
  readonly operands: readonly (Form | Pending)[];
  readonly count: number;
}

const isPending = (node: Form | Pending): node is Pending => "operands" in node;

function build(root: Pending): Form {
  const members: Member[] = [];
  // A chain's joints may all be given one formula, and should then all have one.
  const widths = new Map<Scalar, Scalar>();
  const widthOf = ({ joint, width }: Pending): Scalar => {
    if (!widths.has(width)) widths.set(width, joint === "sharp" ? 0 : max(width, TINY));
    return widths.get(width) as Scalar;
  };
  const stack: { node: Form | Pending; width: Scalar }[] = [{ node: root, width: widthOf(root) }];
  for (let next = stack.pop(); next; next = stack.pop()) {
    const { node, width } = next;
    if (!isPending(node)) members.push({ form: normalized(node), width });
    else for (const operand of node.operands.toReversed()) stack.push({ node: operand, width: widthOf(node) });
  }
  return fold(root.operation, root.joint, members);
}

export interface Bounds {
  readonly min: readonly number[];
  readonly max: readonly number[];
}

/** What 2D and 3D shapes share. Shapes are immutable: every method gives a new one. */
export abstract class Figure {
  /** @internal */
  readonly node: Form | Pending;
  /** @internal */
  abstract readonly dimensions: number;
  private built: Form | undefined;

  /** @internal */
  constructor(node: Form | Pending) {
    this.node = node;
    if (!isPending(node)) node.owner ??= this;
  }

  /** @internal */
  get form(): Form {
    this.built ??= isPending(this.node) ? build(this.node) : this.node;
    this.built.owner ??= this;
    return this.built;
  }

  /** A box that holds the shape at a given time. Its sides are infinite where the shape does not end. */
  bounds(time = 0): Bounds {
    const corners = evaluate(cornersOf(this.form.extent), { time });
    return { min: corners.slice(0, this.dimensions), max: corners.slice(3, 3 + this.dimensions) };
  }

  /** How fast its field can change at a given time. It is 1 for a true distance. */
  lipschitz(time = 0): number {
    return evaluate([this.form.extent.lipschitz], { time })[0];
  }

  union(other: this, join?: JoinOptions): this {
    return union([this, other], join);
  }

  intersect(other: this, join?: JoinOptions): this {
    return intersection([this, other], join);
  }

  subtract(other: this, join?: JoinOptions): this {
    return difference([this, other], join);
  }

  /** Grows the shape by `radius`, which rounds its edges. */
  round(radius: Scalar): this {
    return this.with(round(this.form, size("The radius of round", radius)));
  }

  /** A hollow wall, centred on the surface. */
  shell(thickness: Scalar): this {
    return this.with(shell(this.form, half(size("The thickness of shell", thickness))));
  }

  /** This shape at 0, and `other` at 1. */
  morph(other: this, share: Scalar): this {
    checkOperands("morph", [this, other]);
    return this.with(morph(this.form, other.form, between("The share of morph", share, 0, 1)));
  }

  /** Adds the shape's mirror image across each of the axes named, such as `"x"` or `"xz"`. */
  mirror(axes?: string): this;
  mirror(axes = "x", ...surplus: unknown[]): this {
    noSurplus('mirror("xy")', surplus);
    const known: readonly string[] = AXIS_NAMES.slice(0, this.dimensions);
    const indices = typeof axes === "string" ? Array.from(axes, (letter) => known.indexOf(letter)) : [];
    if (indices.length === 0 || indices.includes(-1)) fail(messages.notAxes("The argument of mirror", axes));
    return this.with(indices.reduce((form, axis) => mirror(form, axis), this.form));
  }

  /** Paints the whole shape, over any colours that its parts have. */
  color(color: ByPosition<Color>): this {
    return this.material({ color: color ?? fail(messages.notColor("The color", color)) });
  }

  material(material: Material): this {
    return this.with(paint(this.form, material));
  }

  toString(): string {
    return this.dimensions === 2 ? "a 2D shape" : "a shape";
  }

  /** @internal */
  with(node: Form | Pending): this {
    return new (this.constructor as new (node: Form | Pending) => this)(node);
  }
}

function checkOperands(owner: string, shapes: readonly Figure[]): void {
  if (!Array.isArray(shapes) || shapes.length === 0) fail(messages.notShapes(`The first argument of ${owner}`, shapes));
  for (const [i, shape] of shapes.entries()) {
    if (!(shape instanceof Figure)) fail(messages.notShape(`Operand ${i + 1} of ${owner}`, shape));
    if (shape.dimensions !== shapes[0].dimensions) fail(messages.mixedDimensions(owner));
  }
}

function jointOf(owner: string, join: JoinOptions): Pick<Pending, "joint" | "width"> {
  if (join instanceof Figure) fail(messages.notOptions(`The second argument of ${owner}`, join));
  const { blend, chamfer } = options(owner, join, ["blend", "chamfer"]);
  if (blend !== undefined && chamfer !== undefined) fail(messages.blendAndChamfer(owner));
  const joint = chamfer === undefined ? "blend" : "chamfer";
  const given = scalar(`The ${joint} of ${owner}`, blend ?? chamfer ?? 0);
  return { joint: size(`The ${joint} of ${owner}`, given) === 0 ? "sharp" : joint, width: given };
}

const combine =
  (operation: Operation) =>
  <Kind extends Figure>(shapes: readonly Kind[], join: JoinOptions = {}): Kind => {
    checkOperands(operation, shapes);
    const { joint, width } = jointOf(operation, join);
    if (shapes.length === 1) return shapes[0];
    const lengthOf = ({ node }: Figure): number =>
      isPending(node) && node.operation === operation && node.joint === joint ? node.count : 0;
    // A fold that comes first carries on into this one. Two operands commute, and sharp ones associate too.
    const commutes = operation !== "difference";
    const ordered =
      commutes && shapes.length === 2 && lengthOf(shapes[1]) > lengthOf(shapes[0]) ? shapes.toReversed() : shapes;
    const operands = ordered.map((shape, i) =>
      lengthOf(shape) && (i === 0 || (commutes && joint === "sharp")) ? shape.node : shape.form,
    );
    const count = operands.reduce((sum, node) => sum + (isPending(node) ? node.count : node.leaves), 0);
    if (count > MOST_LEAVES) fail(messages.tooMany(MOST_LEAVES));
    return shapes[0].with({ operation, joint, width, operands, count });
  };

type Combine = <Kind extends Figure>(shapes: readonly Kind[], join?: JoinOptions) => Kind;

/** All of the shapes. A blend or a chamfer folds from the left. */
export const union: Combine = combine("union");
/** What the shapes have in common. */
export const intersection: Combine = combine("intersection");
/** The first shape, less all the others. */
export const difference: Combine = combine("difference");
