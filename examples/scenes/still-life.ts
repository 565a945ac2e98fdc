// Glass, gold, lacquer and marble: materials are a few numbers each.
import {
  cylinder,
  directionalLight,
  link,
  mix,
  noise,
  plane,
  roundedBox,
  scene,
  sky,
  sphere,
  torus,
  union,
  type Vector,
} from "marchlight";

function marble(p: Vector): Vector {
  const swirl = noise(p.mul(2))
    .add(noise(p.mul(5)).mul(0.4))
    .add(noise(p.mul(13)).mul(0.12));
  return mix("#27364a", "#f1ede4", p.dot([2, 3, 1]).add(swirl.mul(2.4)).sin().abs().pow(0.45));
}

const glass = sphere(0.75).material({ transmission: 1, color: "#dff7f2" }).translate([0.1, 0.75, 0.9]);
const twist = roundedBox([0.8, 2.3, 0.8], 0.08)
  .twist(1.1)
  .material({ color: "#ffc466", metallic: 1, roughness: 0.18 })
  .translate([-1.45, 1.15, -0.3]);
const plinth = cylinder(0.8, 0.6)
  .round(0.04)
  .material({ color: marble, roughness: 0.15, reflective: true })
  .translate([1.65, 0.34, -0.5]);
const ring = torus(0.52, 0.2)
  .rotateX(Math.PI / 2)
  .rotateY(-0.3)
  .material({ color: "#d8293b", reflective: true })
  .translate([1.65, 1.4, -0.5]);
const chain = union([
  link(0.13, 0.045, 0.22),
  link(0.13, 0.045, 0.22)
    .rotateY(Math.PI / 2)
    .translate([0, 0.38, 0]),
])
  .repeat([0, 0.76, 0], { count: 2 })
  .rotateY(Math.PI / 4)
  .rotateZ(Math.PI / 2)
  .rotateY(-0.45)
  .material({ color: "#e9ecef", metallic: 1 })
  .translate([-1.15, 0.14, 1.4]);
const floor = plane().material({
  color: (p) => mix("#2f6f73", "#e6dfd0", p.x.add(p.z).floor().add(p.x.sub(p.z).floor()).mod(2)),
  reflective: true,
});

export default scene({
  shape: union([glass, twist, plinth, ring, chain, floor]),
  camera: { position: [0.4, 3.1, 6.8], target: [0.1, 0.9, 0], fov: 29 },
  lights: [
    directionalLight({ from: [-0.7, 0.8, 0.35] }),
    sky({ zenith: "#7d9fd0", horizon: "#fff3e2", intensity: 0.5 }),
  ],
  reflections: 8,
});
