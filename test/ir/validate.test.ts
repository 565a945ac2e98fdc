import { expect, it } from "vitest";
import { defineFunction } from "../../src/ir/builder.ts";
import { FLOAT, INT, VOID } from "../../src/ir/types.ts";
import { validate, validateEntry } from "../../src/ir/validate.ts";

const procedure = (write) => defineFunction("f", { x: INT }, VOID, write);
const nothing = () => {};

/** What `write` makes inside a block that `enclose` opens. */
function leaked(enclose, write) {
  let made: unknown;
  enclose((...given) => {
    made = write(...given);
  });
  return made;
}

it.each([
  [
    "operation uses a value out of scope",
    (b, x) =>
      leaked(
        (body) => b.if(x.eq(0), body),
        () => x.add(1),
      ).add(1),
  ],
  [
    "operation uses a value out of scope",
    (b, x) =>
      leaked(
        (body) => b.distinct(x, body),
        (value) => value,
      ).add(1),
  ],
  [
    "inner is out of scope",
    (b) =>
      leaked(
        (body) => b.if(true, body),
        () => b.declare("inner", INT),
      ).set(1),
  ],
  ["a break is out of place", (b) => b.break()],
  [
    "a return is out of place",
    (b) =>
      b.loop(
        () => true,
        nothing,
        () => b.return(),
      ),
  ],
  ["a load stands twice", (b, x) => b.append(x.value)],
  [
    "operation is mistyped",
    (b, x) => b.append({ kind: "operation", operation: "sin", type: FLOAT, operands: [x.value] }),
  ],
  ["uniform time is written", (b) => b.ref({ name: "time", type: FLOAT, space: "uniform" }).set(1)],
  [
    "data is read and written",
    (b, x) => {
      const data = { name: "data", element: INT };
      b.bufferStore(data, x, b.bufferLoad(data, 0));
    },
  ],
])("refuses IR where %s", (rule, write) => {
  expect(() => validate(procedure(write))).toThrow(rule);
});

it("refuses recursion", () => {
  const fn = defineFunction("f", {}, VOID, nothing);
  fn.body.push({ kind: "call", type: VOID, callee: fn, operands: [] });
  expect(() => validate(fn)).toThrow("recursion");
});

it("holds an entry to the signature of its kind", () => {
  const main = procedure((builder, x) => builder.range(0, x, (i) => builder.if(i.eq(3), () => builder.continue())));
  validateEntry({ kind: "batch", main });
  expect(() => validateEntry({ kind: "grid", main })).toThrow("not the signature of a grid entry");
});
