import { faceNormalOf, type Mesh } from "../mesh.ts";
import { withZUp } from "./axes.ts";

const HEADER_BYTES = 80;
const TRIANGLE_BYTES = 50;

/** Binary STL. */
export function encode({ positions: yUp, triangles }: Mesh): Uint8Array {
  const positions = withZUp(yUp);
  const count = triangles.length / 3;
  const bytes = new Uint8Array(HEADER_BYTES + 4 + TRIANGLE_BYTES * count);
  const view = new DataView(bytes.buffer);
  new TextEncoder().encodeInto("Marchlight", bytes);
  view.setUint32(HEADER_BYTES, count, true);
  const normal = new Float64Array(3);
  for (let triangle = 0; triangle < count; triangle++) {
    const start = HEADER_BYTES + 4 + TRIANGLE_BYTES * triangle;
    faceNormalOf(positions, 3, triangles, 3 * triangle, normal);
    for (let axis = 0; axis < 3; axis++) {
      view.setFloat32(start + 4 * axis, normal[axis], true);
      for (let corner = 0; corner < 3; corner++) {
        view.setFloat32(
          start + 12 * (corner + 1) + 4 * axis,
          positions[3 * triangles[3 * triangle + corner] + axis],
          true,
        );
      }
    }
  }
  return bytes;
}
