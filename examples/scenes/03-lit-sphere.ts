// Step 3: Phong's ambient, diffuse and specular light, from a lamp that swings.
import { ambientLight, pointLight, scene, sphere, time } from "marchlight";

export default scene({
  shape: sphere(1).material({ model: "phong", color: [0.8, 0.1, 0.08], specular: 0.6, shininess: 40 }),
  camera: { position: [0, 0, 3], target: [0, 0, 0], fov: 53.13 },
  lights: [ambientLight({ intensity: 0.05 }), pointLight({ position: [time.cos().mul(3), 3, 4], falloff: false })],
  toneMapping: false,
});
