import { faceNormalOf, type Mesh } from "../mesh.ts";
import { withZUp } from "./axes.ts";
import { piecesOf, utf8Of } from "./pieces.ts";

const HEADER_BYTES = 80;
const TRIANGLE_BYTES = 50;

/** Binary STL. */
export function* encode({ positions: yUp, triangles }: Mesh): Generator<Uint8Array> {
  const positions = withZUp(yUp);
  const count = triangles.length / 3;
  yield utf8Of("Marchlight".padEnd(HEADER_BYTES, "\0"));
  yield new Uint8Array(Uint32Array.of(count).buffer);
  yield* piecesOf(count, (start, end) => facetsOf(positions, triangles.subarray(3 * start, 3 * end)));
}

/** Each triangle is its normal and its three corners. */
function facetsOf(positions: Float32Array, triangles: Uint32Array): Uint8Array {
  const view = new DataView(new ArrayBuffer((TRIANGLE_BYTES * triangles.length) / 3));
  const normal = new Float64Array(3);
  for (let first = 0, start = 0; first < triangles.length; first += 3, start += TRIANGLE_BYTES) {
    faceNormalOf(positions, 3, triangles, first, normal);
    for (let axis = 0; axis < 3; axis++) {
      const at = start + 4 * axis;
      view.setFloat32(at, normal[axis], true);
      for (let i = 0; i < 3; i++) view.setFloat32(at + 12 * (i + 1), positions[3 * triangles[first + i] + axis], true);
    }
  }
  return new Uint8Array(view.buffer);
}
