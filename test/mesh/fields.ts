import { defineFunction } from "../../src/ir/builder.ts";
import { FLOAT, matrixOf, VEC3 } from "../../src/ir/types.ts";
import { createMesh } from "../../src/mesh/index.ts";
import { CpuDevice } from "../../src/render/cpu/device.ts";
import { LocalExecutor } from "../../src/render/cpu/local-executor.ts";

const device = new CpuDevice(new LocalExecutor());

const fieldOf = (distance, color?) => ({
  name: "the test",
  distance: defineFunction("distance", { p: VEC3 }, FLOAT, (_, p) => distance(p)),
  color: color && defineFunction("color", { p: VEC3 }, VEC3, (_, p) => color(p)),
  bindings: { uniforms: new Map(), images: new Map(), buffers: new Map() },
});

export const meshOf = (distance, options = {}, color?, stitcher?) =>
  createMesh(device, fieldOf(distance, color), options, stitcher);

export const cube = (half) => ({ min: [-half, -half, -half], max: [half, half, half] });

export const ball =
  (radius, centre = [0, 0, 0]) =>
  (p) =>
    p.distance(p.builder.vector(...centre)).sub(radius);

export const ring = (major, minor) => (p) =>
  p.builder.vector(p.swizzle("xz").length().sub(major), p.y).length().sub(minor);

/** The rows of a rotation about Z, then Y, then X. */
export function rotation(x, y, z) {
  const turn = (v, i, j, angle) =>
    v.with(i, v[i] * Math.cos(angle) - v[j] * Math.sin(angle)).with(j, v[i] * Math.sin(angle) + v[j] * Math.cos(angle));
  return [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ].map((v) => turn(turn(turn(v, 0, 1, z), 2, 0, y), 1, 2, x));
}

/** A box with half sides along the three axes. */
export const brick =
  (halves, axes = rotation(0, 0, 0)) =>
  (p) => {
    const b = p.builder;
    const q = p
      .matmul(b.constant(matrixOf(3, 3), ...axes.flat()))
      .abs()
      .sub(b.vector(...halves));
    return q.max(0).length().add(q.x.max(q.y).max(q.z).min(0));
  };

export const cornersOf = (halves, axes) =>
  Array.from({ length: 8 }, (_, corner) =>
    [0, 1, 2].map((i) => axes.reduce((sum, axis, k) => sum + axis[i] * halves[k] * ((corner >> k) & 1 ? 1 : -1), 0)),
  );
