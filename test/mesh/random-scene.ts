import * as m from "../../src/index.ts";

/** A bounded shape from a seed. It holds a ball, so it is never empty. */
export function randomShape(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const between = (low, high) => {
    state = Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 0x6d2b79f5;
    return low + ((high - low) * (state >>> 8)) / 2 ** 24;
  };
  const pick = (choices) => choices[Math.floor(between(0, choices.length))];
  const three = (low, high) => [between(low, high), between(low, high), between(low, high)];

  const primitives = [
    () => m.sphere(between(0.3, 1)),
    () => m.box(three(0.2, 2)),
    () => m.box(1),
    () => m.boxFrame(three(1, 2), 0.1),
    () => m.torus(between(0.5, 1), between(0.05, 0.5)),
    () => m.cylinder(between(0.1, 0.8), between(0.1, 2)),
    () => m.cone(between(0.3, 1), between(0.5, 2)),
    () => m.ellipsoid(three(0.2, 1)),
    () => m.octahedron(between(0.5, 1)),
    () => m.pyramid(between(0.5, 2), between(0.5, 2)),
    () => m.star(5, 1, between(0.2, 0.7)).extrude(between(0.1, 1)),
    () => m.mengerSponge(1.5, { levels: 2 }),
    () => m.gyroid({ period: between(0.7, 2), thickness: 0.1 }).intersect(m.sphere(1)),
  ];
  const changes = [
    (shape) => shape,
    (shape) => shape.translate(three(-0.7, 0.7)),
    (shape) => shape.rotate(three(0.1, 1), between(0, 6)).translate(three(-0.7, 0.7)),
    (shape) => shape.scale(three(0.5, 1.5)),
    (shape) => shape.twist(between(-2, 2)),
    (shape) => shape.bend(between(-0.5, 0.5)),
    (shape) => shape.round(between(0, 0.2)),
    (shape) => shape.shell(between(0.02, 0.2)),
    (shape) => shape.translate([0.5, 0, 0]).mirror("x"),
    (shape) => shape.color(three(0, 1)),
  ];
  const tree = (depth) => {
    if (depth === 0) return pick(changes)(pick(primitives)());
    const join = pick([m.union, m.union, m.difference, m.intersection]);
    return pick(changes)(join([tree(depth - 1), tree(depth - 1)], pick([{}, {}, { blend: between(0.05, 0.4) }])));
  };
  return tree(pick([1, 2])).union(m.sphere(0.3).translate(three(-1, 1)));
}
