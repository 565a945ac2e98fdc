// Step 5: repetition, carving and reflection. A flooded arcade at sunset, and a turning gyroid.
import {
  box,
  circle,
  cylinder,
  directionalLight,
  gyroid,
  plane,
  rectangle,
  roundedBox,
  scene,
  sky,
  sphere,
  time,
  torus,
  union,
} from "marchlight";

const BAY = 3.2;

const opening = circle(1.27)
  .translate([0, 2.9])
  .extrude(1)
  .rotateY(Math.PI / 2);
const wall = box([0.6, 1.9, BAY]).translate([0, 3.85, 0]).subtract(opening, { blend: 0.04 });
const foot = union([
  roundedBox([0.76, 0.2, 0.76], 0.02).translate([0, 1.38, 0]),
  torus(0.27, 0.06).translate([0, 1.23, 0]),
]);
const column = union([cylinder(0.25, 2.9), foot.mirror("y")]).translate([0, 1.45, BAY / 2]);
const cornice = box([0.88, 0.18, BAY]).translate([0, 4.85, 0]);
const rib = circle(3)
  .shell(0.44)
  .intersect(rectangle([7, 3]).translate([0, 2.3]))
  .extrude(0.44)
  .translate([0, 4, BAY / 2]);
const arcade = union([union([wall, cornice, column]).translate([3, 0, 0]).mirror("x"), rib]).repeat([0, 0, BAY]);

const lattice = sphere(0.95)
  .shell(0.07)
  .intersect(gyroid({ period: 0.9, thickness: 0.07 }), { blend: 0.04 });
const orb = union([
  lattice.rotateZ(0.6).rotateY(time.mul(0.3)).material({ color: "#f2b45c", metallic: 1, roughness: 0.3 }),
  sphere(0.5).material({ emission: [0.3, 1.2, 1.6] }),
]);

export default scene({
  shape: union([
    arcade.color("#dcc3a5"),
    orb.translate([0, 1.6, 0]),
    plane().material({ color: "#5d7f8c", metallic: 1, roughness: 0.05 }),
  ]),
  camera: { position: [1.1, 1.2, 6.2], target: [-0.2, 1.9, 0], fov: 55, far: 70 },
  lights: [
    directionalLight({ from: [-0.88, 0.3, 0.25], color: "#ffb473", intensity: 2.2 }),
    sky({ zenith: "#5a7cbd", horizon: "#ffd2a6", ground: "#6f7488", intensity: 0.6 }),
  ],
  fog: { density: 0.012 },
});
