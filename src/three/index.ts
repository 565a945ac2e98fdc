/** Shapes as objects in a three.js scene. */
export { MarchedShape, type ShapeIntersection } from "./marched-shape.ts";
