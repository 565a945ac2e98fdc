// A lamp inside a gyroid shell throws the lattice across the floor.
import { cylinder, gyroid, plane, pointLight, scene, sky, sphere, time, union } from "marchlight";

const HEIGHT = 1.2;

const shade = sphere(1)
  .shell(0.06)
  .intersect(gyroid({ period: 0.62, thickness: 0.06 }), { blend: 0.03 })
  .rotateX(0.5)
  .rotateY(time.mul(0.15))
  .material({ color: "#e8cfae", roughness: 0.35 });
const foot = cylinder(0.3, 0.2).round(0.03).translate([0, 0.1, 0]).color("#3a2a22");

export default scene({
  shape: union([shade.translate([0, HEIGHT, 0]), foot, plane().material({ color: "#c9c2bc", roughness: 0.7 })]),
  camera: { position: [0, 3.3, 6.4], target: [0, 0.75, 0], fov: 33, far: 22 },
  lights: [
    pointLight({ position: [0, HEIGHT + 0.25, 0], color: "#ffa94f", intensity: 9 }),
    sky({ zenith: "#4a66b0", horizon: "#131a33", ground: "#b06a35", intensity: 0.55 }),
  ],
  shadows: { softness: 0.015 },
});
