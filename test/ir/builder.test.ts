import { describe, expect, it } from "vitest";
import { Builder, defineFunction } from "../../src/ir/builder.ts";
import { numbersOf } from "../../src/ir/constants.ts";
import {
  arrayOf,
  FLOAT,
  INT,
  matrixOf,
  nameOf,
  offsetOf,
  sizeOf,
  UINT,
  VEC2,
  VEC3,
  VEC4,
  VOID,
} from "../../src/ir/types.ts";
import { reachOf } from "../../src/ir/walk.ts";

const unknown = (builder, type) => builder.declare("x", type).get();

describe("the builder", () => {
  it("folds primitives on constants, and writes nothing for them", () => {
    const builder = new Builder();
    const block = builder.block(() => {
      expect(numbersOf(builder.vector(1, 2, 3).mul(2).swizzle("zx").add(0.5).value)).toEqual([6.5, 2.5]);
    });
    expect(block).toEqual([]);
  });

  it("leaves other operations on constants to their definitions", () => {
    expect(new Builder().expr(1).sin().value.kind).toBe("operation");
  });

  it("gives a plain number the kind of the other operands", () => {
    const builder = new Builder();
    const x = unknown(builder, UINT);
    expect(x.add(1).value.operands[1]).toMatchObject({ type: UINT, words: [1] });
    expect(x.lt(2).select(3, x).type).toBe(UINT);
  });

  it.each([
    ["add of (float, int)", (b) => unknown(b, FLOAT).add(unknown(b, INT))],
    ["add of (vec2, vec3)", (b) => unknown(b, VEC2).add(unknown(b, VEC3))],
    ["matmul of (mat2x3, vec3)", (b) => unknown(b, matrixOf(2, 3)).matmul(unknown(b, VEC3))],
    ["vec4 of (vec2, float)", (b) => b.construct(VEC4, [unknown(b, VEC2), 1])],
    ["swizzle of (vec2)", (b) => unknown(b, VEC2).swizzle("xz")],
    ["bool of (float)", (b) => b.if(unknown(b, FLOAT), () => {})],
  ])("refuses %s", (what, write) => {
    expect(() => write(new Builder())).toThrow(`IR: no ${what}`);
  });

  it("clamps a constant index", () => {
    const array = new Builder().declare("array", arrayOf(FLOAT, 3));
    expect([-4, 9].map((index) => array.at(index).place.path[0].part)).toEqual([0, 2]);
  });

  it("joins a swizzle of a swizzle into one step", () => {
    const { place } = new Builder().declare("v", VEC4).swizzle("wzy").swizzle("zx");
    expect(place.path).toEqual([{ kind: "swizzle", components: [1, 3] }]);
  });

  it("drops what follows a jump", () => {
    const { body } = defineFunction("f", {}, VOID, (builder) => {
      builder.discard();
      builder.declare("late", FLOAT);
    });
    expect(body.map(({ kind }) => kind)).toEqual(["discard"]);
  });
});

it("lays types out flat", () => {
  const members = [VEC3, arrayOf(matrixOf(2, 3), 2), INT].map((type, i) => ({ name: `m${i}`, type }));
  const struct = { kind: "struct", name: "S", members };
  expect([sizeOf(struct), offsetOf(struct, 2), nameOf(members[1].type)]).toEqual([16, 15, "mat2x3[2]"]);
  expect(arrayOf(struct, 2)).toBe(arrayOf(struct, 2));
});

it("finds what a function reaches, callees first", () => {
  const time = { name: "time", type: FLOAT, space: "uniform" };
  const leaf = defineFunction("leaf", {}, FLOAT, (builder) => builder.ref(time).get());
  const root = defineFunction("root", {}, FLOAT, (builder) => builder.call(leaf).add(builder.call(leaf)));
  const { functions, uniforms } = reachOf(root);
  expect([[...functions], [...uniforms]]).toEqual([[leaf, root], [time]]);
});
