// Step 2: a sphere, with no light. The marching loop is written for you.
import { scene, sphere } from "marchlight";

export default scene({
  shape: sphere(1).material({ model: "unlit", color: "#fff" }),
  camera: { position: [0, 0, 3], target: [0, 0, 0], fov: 53.13 },
  background: "#000",
  toneMapping: false,
});
