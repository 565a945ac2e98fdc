// Nine hundred columns, each moving by itself, around a mirror ball. Their heights and colours are formulas of time.
import { directionalLight, mix, plane, prism, scene, sky, sphere, time, union } from "marchlight";

const columns = [];
for (let row = -19; row <= 19; row++) {
  for (let place = -17; place <= 17; place++) {
    const [x, z] = [0.26 * (place + (row & 1) / 2), 0.225 * row];
    const reach = Math.hypot(x, z);
    if (reach > 4.1) continue;
    const wave = time
      .mul(-2)
      .add(3.1 * reach + 2.6)
      .sin()
      .mul(0.5)
      .add(0.5);
    const color = mix(mix("#3a2f8f", "#ef5577", wave.smoothstep(0, 0.6)), "#ffd07a", wave.smoothstep(0.55, 1));
    const height = wave.mul(0.75 - 0.13 * reach).sub(0.3);
    columns.push(prism(6, 0.12, 0.8).round(0.02).color(color).translate([x, height, z]));
  }
}

const ball = sphere(0.62).material({ color: "#fff", metallic: 1, roughness: 0.03 });

export default scene({
  shape: union([
    union(columns),
    ball.translate([0, time.mul(2).cos().mul(0.15).add(1.25), 0]),
    plane().color("#d9d2de"),
  ]),
  camera: { position: [0, 4.6, 7.6], target: [0, 0.35, 0.2], fov: 30 },
  lights: [directionalLight({ from: [-0.7, 0.6, 0.2], intensity: 1.25 }), sky()],
});
