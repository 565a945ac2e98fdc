// Gears from 2D outlines: one tooth, repeated around a ring, extruded, and turned in step.
import {
  circle,
  cylinder,
  difference,
  directionalLight,
  plane,
  polygon,
  rectangle,
  type Shape,
  scene,
  sky,
  time,
  union,
} from "marchlight";

/** The radius that each tooth adds, which all gears share so that they mesh. */
const PITCH = 0.05;

function gear(teeth: number, spokes: number): Shape {
  const radius = teeth * PITCH;
  const tooth = polygon([
    [-0.12, -0.085],
    [0.08, -0.025],
    [0.08, 0.025],
    [-0.12, 0.085],
  ]);
  const wheel = union([circle(radius - 0.11), tooth.translate([radius, 0]).repeatPolar(teeth)], { blend: 0.02 });
  const frame = union(
    [
      circle(0.2),
      rectangle([radius, 0.1])
        .translate([radius / 2, 0])
        .repeatPolar(spokes),
    ],
    { blend: 0.15 },
  );
  const windows = circle(radius - 0.25).subtract(frame, { blend: 0.08 });
  return difference([wheel, windows])
    .extrude(0.16)
    .round(0.015)
    .rotateX(-Math.PI / 2);
}

// Each gear sits at a bearing from the one before, and starts with a gap facing that one's tooth.
const train = [
  { teeth: 14, spokes: 3, bearing: 0, color: "#e8926a" },
  { teeth: 28, spokes: 6, bearing: -0.35, color: "#f5c15f" },
  { teeth: 12, spokes: 4, bearing: 0.75, color: "#d5dbe2" },
  { teeth: 20, spokes: 5, bearing: -0.7, color: "#e8926a" },
];
let [x, z, turn, teethBefore] = [-2.5, -0.1, time.mul(0.6), 0];
const gears = train.flatMap(({ teeth, spokes, bearing, color }) => {
  if (teethBefore) {
    x += (teeth + teethBefore) * PITCH * Math.cos(bearing);
    z -= (teeth + teethBefore) * PITCH * Math.sin(bearing);
    turn = turn
      .sub(bearing)
      .mul(-teethBefore / teeth)
      .add(bearing + Math.PI + Math.PI / teeth);
  }
  teethBefore = teeth;
  const axle = cylinder(0.07, 0.55).round(0.03).material({ color: "#c3262f", reflective: true });
  return [gear(teeth, spokes).rotateY(turn).material({ color, metallic: 0.85, roughness: 0.3 }), axle].map((part) =>
    part.translate([x, 0.3, z]),
  );
});

export default scene({
  shape: union([...gears, plane().material({ color: "#31506e", roughness: 0.6 })]),
  camera: { position: [0.9, 5.6, 5.6], target: [0.25, 0.1, 0.45], fov: 30 },
  lights: [
    directionalLight({ from: [-0.55, 0.75, -0.45], intensity: 1.5 }),
    sky({ zenith: "#d6e2f5", horizon: "#fff1dc" }),
  ],
});
