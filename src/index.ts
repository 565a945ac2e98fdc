/** The scene language. */
export { type Diagnostic, MarchlightError } from "./diagnostics/diagnostic.ts";
export type { CameraOptions } from "./scene/camera.ts";
export type { Color } from "./scene/color.ts";
export { type Bounds, difference, intersection, type JoinOptions, union } from "./scene/figure.ts";
export { type Formula, type Scalar, time } from "./scene/formula/formula.ts";
export { hypot, type Iteration, iterate, mix, type ParamOptions, param } from "./scene/formula/functions.ts";
export { noise } from "./scene/formula/noise.ts";
export { type Vec2, type Vec3, type Vector, vec3 } from "./scene/formula/vector.ts";
export { ambientLight, directionalLight, type Light, pointLight, sky } from "./scene/lights.ts";
export type { Material } from "./scene/material.ts";
export { type Scene, type SceneOptions, scene } from "./scene/scene.ts";
export type { Shape, Shape2D } from "./scene/shape.ts";
export { type FieldOptions, field } from "./scene/shapes/custom.ts";
export { box, boxFrame, octahedron, plane, prism, pyramid, roundedBox } from "./scene/shapes/faceted.ts";
export { circle, polygon, rectangle, regularPolygon, star } from "./scene/shapes/flat.ts";
export { gyroid, mandelbulb, mengerSponge } from "./scene/shapes/intricate.ts";
export { capsule, cone, cylinder, ellipsoid, link, roundCone, sphere, torus } from "./scene/shapes/rounded.ts";
