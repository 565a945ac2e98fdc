// Step 1: colour as a function of position, on a wall that fills the view.
import { plane, scene, vec3 } from "marchlight";

export default scene({
  shape: plane({ normal: [0, 0, 1] }).material({
    model: "unlit",
    color: (p) => vec3(p.x.mul(9 / 32), p.y.div(2), 0).add([0.5, 0.5, 0]),
  }),
  camera: { position: [0, 0, 1], target: [0, 0, 0], fov: 90, projection: "orthographic" },
  fog: false,
  toneMapping: false,
  encoding: "linear",
});
