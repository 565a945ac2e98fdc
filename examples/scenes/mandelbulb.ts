// A fractal under a warm key light and a cold rim light. Try --set power=4.
import { directionalLight, mandelbulb, mix, param, scene, sky, time } from "marchlight";

const bulb = mandelbulb({ power: param("power", 8, { min: 2, max: 12 }), iterations: 6 }).material({
  color: (p) =>
    mix(mix("#2a0f45", "#d2452f", p.length().smoothstep(0.6, 0.88)), "#ffe2a0", p.length().smoothstep(0.86, 1.08)),
  roughness: 0.38,
});

export default scene({
  shape: bulb.rotateY(time.mul(0.1)),
  camera: { position: [1.7, 1.7, 2.5], target: [0, 0.06, 0], fov: 42 },
  lights: [
    directionalLight({ from: [-0.4, 0.8, 0.6], intensity: 1.7 }),
    directionalLight({ from: [0.9, 0, -0.7], color: "#58a8ff", intensity: 2.4 }),
    sky({ zenith: "#8d9fd6", horizon: "#9c86a8", ground: "#4a2f45", intensity: 0.7 }),
  ],
  background: "#10111f",
  occlusion: { radius: 0.12 },
});
