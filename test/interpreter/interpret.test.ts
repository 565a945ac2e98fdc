import { describe, expect, it } from "vitest";
import { interpret, interpretBatch, interpretGrid, interpretPixels } from "../../src/interpreter/interpret.ts";
import { Builder, defineFunction } from "../../src/ir/builder.ts";
import { arrayOf, FLOAT, INT, IVEC2, IVEC3, UINT, VEC2, VEC4, VOID } from "../../src/ir/types.ts";
import { floatOfWord, wordOfFloat } from "../../src/ir/words.ts";

const ofInt = (write, result = INT) => defineFunction("f", { n: INT }, result, write);
const resultsFor = (fn, inputs) => inputs.flatMap((n) => interpret(fn, [[n]]));
const pixelEntry = (write) => ({ kind: "pixel", main: defineFunction("main", { at: VEC2 }, VEC4, write) });
const OUT = { name: "out", element: INT };

describe("the interpreter", () => {
  it("breaks, continues and returns from loops", () => {
    const fn = ofInt((b, n) => {
      const sum = b.declare("sum", INT);
      b.range(0, 10, (i) => {
        b.if(i.eq(n), () => b.break());
        b.if(i.and(1).eq(1), () => b.continue());
        sum.set(sum.get().add(i));
        b.if(sum.get().gt(10), () => b.return(-1));
      });
      return sum.get();
    });
    expect(resultsFor(fn, [0, 3, 6, 7])).toEqual([0, 2, 6, -1]);
  });

  it("starts a local again at each declaration, and returns zero from the end of a function", () => {
    const fn = ofInt((b, n) => {
      b.range(0, 3, (i) => {
        const local = b.declare("local", INT);
        local.set(local.get().add(5));
        b.if(i.eq(n), () => b.return(local.get()));
      });
    });
    expect(resultsFor(fn, [2, 9])).toEqual([5, 0]);
  });

  it.each([
    [INT, [10, 11, 12]],
    [UINT, [12, 11, 12]],
  ])("clamps an index of %o", (type, expected) => {
    const fn = defineFunction("f", { n: type }, INT, (b, n) => b.construct(arrayOf(INT, 3), [10, 11, 12]).at(n));
    expect(resultsFor(fn, [-1, 1, 3])).toEqual(expected);
  });

  it("copies arguments in and out", () => {
    const parameters = ["in", "out", "inout"].map((direction) => ({
      name: direction,
      type: INT,
      space: "local",
      direction,
    }));
    const builder = new Builder();
    const body = builder.block(() => {
      for (const parameter of parameters) builder.ref(parameter).set(builder.ref(parameter).get().add(1));
    });
    const fn = ofInt((b, n) => {
      const v = b.variable("v", b.vector(n, n, n));
      b.call({ name: "bump", parameters, result: VOID, body }, v.at(0), v.at(1), v.at(2));
      return v.get();
    }, IVEC3);
    expect(interpret(fn, [[7]])).toEqual([7, 1, 8]);
  });

  it("fuses a product into a sum only under fused arithmetic", () => {
    const fn = defineFunction("f", { x: FLOAT }, FLOAT, (_, x) => x.mul(x).sub(2 ** 24));
    const under = (arithmetic) => floatOfWord(interpret(fn, [[wordOfFloat(4097)]], { arithmetic })[0]);
    expect([under("portable"), under("fused")]).toEqual([8192, 8193]);
  });

  it("takes derivatives within a pixel's own row and column of its quad", () => {
    const colorAt = interpretPixels(
      pixelEntry((b, at) => {
        const area = at.x.mul(at.x).mul(at.y);
        return b.vector(area.dFdx(), area.dFdy(), area.neg().fwidth(), at.x);
      }),
    );
    expect(colorAt(2, 1).map(floatOfWord)).toEqual([9, 6.25, 15.25, 2.5]);
    expect(colorAt(3, 0).map(floatOfWord)).toEqual([3, 12.25, 15.25, 3.5]);
  });

  it("makes a pixel that a callee discards transparent black", () => {
    const cut = defineFunction("cut", { x: FLOAT }, VOID, (b, x) => b.if(x.gt(1), () => b.discard()));
    const colorAt = interpretPixels(
      pixelEntry((b, at) => {
        const slope = at.x.dFdx();
        b.call(cut, at.x);
        return b.construct(VEC4, [slope]);
      }),
    );
    expect([0, 1].map((x) => floatOfWord(colorAt(x, 0)[3]))).toEqual([1, 0]);
  });

  it("gives each item its own globals, and binds uniforms by name", () => {
    const [total, step] = ["global", "uniform"].map((space) => ({ name: space, type: INT, space }));
    const main = ofInt((b, item) => {
      b.ref(total).set(b.ref(total).get().add(b.ref(step).get().mul(item)));
      b.bufferStore(OUT, item, b.ref(total).get());
    }, VOID);
    const out = new Int32Array(4);
    interpretBatch({ kind: "batch", main }, 3, {
      uniforms: new Map([["uniform", [5]]]),
      buffers: new Map([["out", out]]),
    });
    expect([...out]).toEqual([0, 5, 10, 0]);
  });

  it("stores nothing from the cells that only complete a quad", () => {
    const main = defineFunction("main", { cell: IVEC2 }, VOID, (b, cell) =>
      b.bufferStore(OUT, cell.y.mul(4).add(cell.x), cell.x.mul(cell.x).toFloat().dFdx().toInt()),
    );
    const out = new Int32Array(8);
    interpretGrid(
      { kind: "grid", main },
      { left: 0, right: 3, bottom: 0, top: 1 },
      { buffers: new Map([["out", out]]) },
    );
    expect([...out]).toEqual([1, 1, 5, 0, 0, 0, 0, 0]);
  });

  it("names the loop that does not end, and not the one around it", () => {
    const file = { name: "a.glsl", text: "outer\ninner" };
    const fn = ofInt((b) => {
      b.span = { file, start: 0, end: 5 };
      b.range(0, 3, () => {
        b.span = { file, start: 6, end: 11 };
        b.loop(
          () => true,
          () => {},
        );
      });
    });
    expect(() => interpret(fn, [[0]], { loopLimit: 1000 })).toThrow(
      "a.glsl:2:1: This loop was still running after 1,000 turns. Check that its condition can become false.",
    );
  });

  it("shows an observer its own pixel's path, without the insides of built-ins", () => {
    const grow = defineFunction("grow", { x: FLOAT }, FLOAT, (_, x) => x.exp2());
    const entry = pixelEntry((b, at) => {
      const value = b.variable("value", at.x.dFdx());
      b.range(0, at.x.toInt(), () => value.set(b.call(grow, value.get())));
      return b.construct(VEC4, [value.get()]);
    });
    const events = [];
    const observer = {
      turn: (_, turn) => events.push(`turn ${turn}`),
      enter: (call, wordsOf) => events.push(`enter ${floatOfWord(wordsOf(call.operands[0])[0])}`),
      leave: (call, wordsOf) => events.push(`leave ${floatOfWord(wordsOf(call)[0])}`),
      statement: (it) => it.kind === "operation" && it.type === FLOAT && events.push(it.operation),
    };
    interpretPixels(entry, { observer })(2, 1);
    expect(events.join(", ")).toBe("dFdx, turn 0, enter 1, exp2, leave 2, turn 1, enter 2, exp2, leave 4");
  });
});
