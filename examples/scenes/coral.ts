// Over 3,600 blended branches and buds, grown by a recursive function. Pruning makes them cheap.
import { capsule, directionalLight, mix, plane, type Shape, scene, sky, sphere, time, union } from "marchlight";

type Point = [number, number, number];

let seed = 11;
function random(): number {
  seed = (seed * 16807) % 2147483647;
  return seed / 2147483647 - 0.5;
}

const branches: Shape[] = [];
function grow(from: Point, heading: Point, level: number): void {
  const length = (0.62 * 0.8 ** level) / Math.hypot(...heading);
  const to = from.map((part, axis) => part + heading[axis] * length) as Point;
  branches.push(capsule(0.1 * 0.72 ** level, from, to));
  if (level === 6) branches.push(sphere(0.024).translate(to));
  for (let i = 0; level < 6 && i < 2.1 + random(); i++) {
    const [x, y, z] = heading.map((part) => part / Math.hypot(...heading) + 1.5 * random());
    grow(to, [x, y + 0.32, z], level + 1);
  }
}
for (let i = 0; i < 5; i++) grow([0, 0, 0], [1.2 * Math.cos(1.26 * i), i === 4 ? 4 : 0.8, 0.8 * Math.sin(1.26 * i)], 0);

const coral = union(branches, { blend: 0.025 }).color((p) => {
  const reach = p.length();
  return mix(mix("#6a1746", "#f0484e", reach.smoothstep(0.2, 1.5)), "#ffe0a8", reach.smoothstep(1.95, 2.5));
});

export default scene({
  shape: union([coral.rotateY(time.mul(0.2)), plane().color("#2b6f80")]),
  camera: { position: [0, 2.3, 6.6], target: [0, 1.1, 0], fov: 30 },
  lights: [
    directionalLight({ intensity: 1.3 }),
    sky({ zenith: "#bfe3f2", horizon: "#5fb0bd", ground: "#6a9fa5", intensity: 0.8 }),
  ],
});
