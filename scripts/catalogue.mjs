// One example of every shape and operator. The docs show them, and the tests hold each to its bounds.
import * as language from "../dist/index.js";

const PAIR = "[box(1.4), sphere(0.75).translate([0.5, 0.5, 0.5]).color('#f2b134')]";

export const CATALOGUE = {
  Solids: {
    sphere: "sphere(1)",
    box: "box([1.6, 1, 1.2])",
    roundedBox: "roundedBox([1.6, 1, 1.2], 0.2)",
    boxFrame: "boxFrame([1.6, 1.2, 1.2], 0.15)",
    plane: "plane({ normal: [1, 1, 0], height: 0.1 }).intersect(box(1.5))",
    torus: "torus(0.8, 0.3)",
    link: "link(0.4, 0.15, 0.7)",
    capsule: "capsule(0.4, [-0.6, -0.3, 0], [0.6, 0.4, 0])",
    cylinder: "cylinder(0.6, 1.4)",
    cone: "cone(0.8, 1.5, 0.1)",
    roundCone: "roundCone(0.6, 1, 0.25)",
    ellipsoid: "ellipsoid([1.1, 0.5, 0.7])",
    prism: "prism(6, 0.8, 1)",
    pyramid: "pyramid(1.6, 1.3)",
    octahedron: "octahedron(1)",
    gyroid: "gyroid({ period: 0.9, thickness: 0.06 }).intersect(box(1.6))",
    mengerSponge: "mengerSponge(1.6, { levels: 3 })",
    mandelbulb: "mandelbulb({ power: 8, iterations: 5 })",
  },
  Outlines: {
    circle: "circle(0.9).extrude(0.3)",
    rectangle: "rectangle([1.8, 1.2], { radius: 0.3 }).extrude(0.3)",
    regularPolygon: "regularPolygon(5, 1).extrude(0.3)",
    star: "star(5, 1, 0.45).extrude(0.3)",
    polygon: "polygon([[-1, -0.7], [1, -0.7], [0.2, 0], [0.7, 0.8], [-0.7, 0.5]]).extrude(0.3)",
    extrude: "circle(0.6).shell(0.2).extrude(1.4)",
    revolve: "star(4, 0.45, 0.2).revolve(0.8)",
  },
  Joining: {
    union: `union(${PAIR})`,
    intersection: "intersection([box(1.4), sphere(0.9).color('#f2b134')])",
    difference: `difference(${PAIR})`,
    blend: `union(${PAIR}, { blend: 0.4 })`,
    chamfer: `difference(${PAIR}, { chamfer: 0.3 })`,
    morph: "box(1.5).morph(sphere(0.9), 0.6)",
  },
  Placing: {
    translate: "union([boxFrame(1, 0.05), box(1).translate([0.8, 0.4, 0])])",
    rotate: "box(1.2).rotate([1, 0, 1], 0.7)",
    scale: "torus(0.7, 0.3).scale([1.4, 2, 0.9])",
    mirror: "cone(0.4, 1.2).rotateZ(-0.5).translate([0.6, 0, 0]).mirror('x')",
    repeat: "cone(0.3, 0.7).rotateZ(0.4).repeat([0.6, 0, 0.6], { count: [4, 1, 3] })",
    repeatPolar: "capsule(0.12, [0.6, -0.4, 0], [0.9, 0.4, 0.4]).repeatPolar(12)",
  },
  Reshaping: {
    round: "pyramid(1.3, 1).round(0.2)",
    shell: "sphere(0.9).shell(0.15).intersect(plane({ height: 0.3 }))",
    elongate: "torus(0.45, 0.2).elongate([1, 0.3, 0])",
    twist: "box([0.9, 1.8, 0.9]).twist(1.4)",
    bend: "box([2.2, 0.25, 0.8]).bend(0.6)",
    displace: "sphere(0.9).displace((p) => p.y.mul(18).sin().mul(0.05))",
    noise: "sphere(0.9).noise({ amplitude: 0.2, frequency: 3, octaves: 3 })",
    field:
      "field((p) => p.mul(p).mul(p.mul(p).sub(1)).dot([1, 1, 1]).add(0.42), { bounds: { min: [-1.2, -1.2, -1.2], max: [1.2, 1.2, 1.2] } })",
  },
};

export const shapeOf = (source) =>
  new Function(...Object.keys(language), `return ${source}`)(...Object.values(language));
