// Step 4: a ground, and so a shadow. The union of two shapes is the least of their distances.
import { directionalLight, mix, plane, scene, sky, sphere, time, union } from "marchlight";

const ground = plane({ height: -1 }).color((p) => mix("#a0a0a0", "#c4c4c4", p.x.floor().add(p.z.floor()).mod(2)));

export default scene({
  shape: union([sphere(1).color([0.8, 0.1, 0.08]), ground]),
  camera: { position: [0, 0.3, 5], target: [0, 0.3, 0], fov: 53.13, far: 60 },
  lights: [directionalLight({ from: [time.cos(), 1.1, 0.6] }), sky({ intensity: 0.35 })],
});
