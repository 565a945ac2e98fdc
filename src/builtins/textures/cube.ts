import type { Expr } from "../../ir/expr.ts";
import type { Sampler } from "../../ir/nodes.ts";
import { flipSign, intOfWhole, SIGN_BIT, subtractFrom, sumOfProducts } from "../formula.ts";
import { nearestAlong, neighboursOf } from "./filters.ts";
import { type Image, type Level, texelOffset } from "./image.ts";

/** The face that a direction points at. In the face's own space, x and y run along s and t, and z points outward. */
class Face {
  private readonly isX: Expr;
  private readonly isY: Expr;
  private readonly isZ: Expr;
  private readonly signBit: Expr;

  constructor(direction: Expr) {
    const [x, y, z] = direction.abs().parts();
    this.isZ = z.ge(x.max(y));
    this.isY = y.ge(x).and(this.isZ.not());
    this.isX = this.isY.or(this.isZ).not();
    // A comparison, because the sign bit of a NaN differs between machines.
    this.signBit = this.majorOf(direction).lt(0).select(direction.builder.expr(SIGN_BIT, "int"), 0);
  }

  /** From 0 to 5 for +x, -x, +y, -y, +z and -z. */
  layer(): Expr {
    const axis = this.isZ.select(4, this.isY.select(this.isY.builder.expr(2, "int"), 0));
    return axis.sub(this.signBit.shr(31));
  }

  fromCube(v: Expr): Expr {
    const s = this.isY.select(v.x, this.signed(this.isX.select(v.z.neg(), v.x)));
    const t = this.isY.select(this.signed(v.z), v.y.neg());
    return v.builder.vector(s, t, this.signed(this.majorOf(v)));
  }

  toCube(s: Expr, t: Expr, outward: Expr): Expr {
    const major = this.signed(outward);
    const x = this.isX.select(major, this.isY.select(s, this.signed(s)));
    const z = this.isZ.select(major, this.signed(this.isY.select(t, s.neg())));
    return s.builder.vector(x, this.isY.select(major, t.neg()), z);
  }

  private majorOf(v: Expr): Expr {
    return this.isZ.select(v.z, this.isY.select(v.y, v.x));
  }

  private signed(x: Expr): Expr {
    return flipSign(x, this.signBit);
  }
}

/** Where a direction meets the cube. */
export class CubePoint {
  private readonly face: Face;
  private readonly local: Expr;
  private readonly scale: Expr;
  private readonly point: Expr[];

  constructor(direction: Expr) {
    this.face = new Face(direction);
    this.local = this.face.fromCube(direction);
    this.scale = direction.builder.apply("div", 0.5, this.local.z);
    this.point = this.local.swizzle("xy").mul(this.scale).add(0.5).parts();
  }

  /** How far s and t move when the direction changes a little. */
  gradientOf(change: Expr): Expr {
    const local = this.face.fromCube(change);
    const outward = local.z.mul(this.scale).mul(2);
    return local.swizzle("xy").sub(this.local.swizzle("xy").mul(outward)).mul(this.scale);
  }

  /** Filters one level, in the format's own units. */
  filter(image: Image, level: Level, filter: Sampler["minFilter"]): Expr {
    return filter === "linear" ? this.linear(image, level) : image.texel(this.nearestIndex(level));
  }

  private indexOf({ start, size }: Level, position: readonly Expr[]): Expr {
    return start.add(texelOffset([...position, this.face.layer()], size.map(intOfWhole)));
  }

  private nearestIndex(level: Level): Expr {
    return this.indexOf(
      level,
      this.point.map((x) => nearestAlong(x, level.size[0])),
    );
  }

  /** The index of a texel that may lie just past this face's edge, found by folding it onto the next face. */
  private foldedIndex(level: Level, position: readonly Expr[], isOutside: Expr): Expr {
    const [length] = level.size;
    const [s, t] = position.map((x) => x.toFloat().mul(2).add(1).sub(length).clamp(length.neg(), length));
    const outward = isOutside.select(length.sub(1), length);
    return new CubePoint(this.face.toCube(s, t, outward)).nearestIndex(level);
  }

  private linear(image: Image, level: Level): Expr {
    const { builder } = image;
    const [length] = level.size;
    const [across, up] = this.point.map((x) => {
      const { low, high, weight } = neighboursOf(x.clamp(0, 1).mul(length).sub(0.5));
      return [
        { at: low, weight: subtractFrom(1, weight), isOutside: low.lt(0) },
        { at: high, weight, isOutside: high.eq(intOfWhole(length)) },
      ];
    });
    const taps = up.flatMap((row) => across.map((column) => ({ row, column, position: [column.at, row.at] })));
    const indices = builder.variable(
      "indices",
      builder.vector(...taps.map((tap) => this.indexOf(level, tap.position))),
    );
    const weights = builder.variable("weights", builder.vector(...taps.map((t) => t.row.weight.mul(t.column.weight))));

    builder.if(builder.vector(...[...across, ...up].map(({ isOutside }) => isOutside)).any(), () => {
      const folded = taps.map((t) => this.foldedIndex(level, t.position, t.row.isOutside.or(t.column.isOutside)));
      indices.set(builder.vector(...folded));
      // Only three texels meet at a corner. The fourth is their mean, so they share its weight.
      const isCorner = builder.vector(...taps.map(({ row, column }) => row.isOutside.and(column.isOutside)));
      const share = isCorner.select(weights.get(), 0).dot(builder.vector(1 / 3, 1 / 3, 1 / 3, 1 / 3));
      weights.set(isCorner.select(0, weights.get().add(share)));
    });
    const texels = indices
      .get()
      .parts()
      .map((index) => image.texel(index));
    return sumOfProducts(texels, weights.get().parts());
  }
}
