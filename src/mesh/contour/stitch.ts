import { ELSEWHERE } from "./scan.ts";

/**
 * Splits each whole quad in two. A vertex on a crease can make a quad concave, so the diagonal is the one whose smaller
 * triangle is larger, as seen from the direction of the quad's gradient.
 */
export function triangulate(quads: Int32Array, gradients: Float32Array, vertices: Float32Array): Int32Array {
  const triangles = new Int32Array(1.5 * quads.length);
  let length = 0;
  for (let quad = 0; quad < quads.length; quad += 4) {
    const a = quads[quad];
    const b = quads[quad + 1];
    const c = quads[quad + 2];
    const d = quads[quad + 3];
    if (a === ELSEWHERE || b === ELSEWHERE || c === ELSEWHERE || d === ELSEWHERE) continue;
    const abc = areaAlong(gradients, quad, vertices, 4 * a, 4 * b, 4 * c);
    const acd = areaAlong(gradients, quad, vertices, 4 * a, 4 * c, 4 * d);
    const abd = areaAlong(gradients, quad, vertices, 4 * a, 4 * b, 4 * d);
    const isAcrossAC = Math.min(abc, acd) >= Math.min(abd, abc + acd - abd);
    triangles[length++] = a;
    triangles[length++] = b;
    triangles[length++] = isAcrossAC ? c : d;
    triangles[length++] = isAcrossAC ? a : b;
    triangles[length++] = c;
    triangles[length++] = d;
  }
  return triangles.subarray(0, length);
}

function areaAlong(gradients: Float32Array, at: number, points: Float32Array, a: number, b: number, c: number): number {
  const ux = points[b] - points[a];
  const uy = points[b + 1] - points[a + 1];
  const uz = points[b + 2] - points[a + 2];
  const vx = points[c] - points[a];
  const vy = points[c + 1] - points[a + 1];
  const vz = points[c + 2] - points[a + 2];
  return (
    gradients[at] * (uy * vz - uz * vy) +
    gradients[at + 1] * (uz * vx - ux * vz) +
    gradients[at + 2] * (ux * vy - uy * vx)
  );
}
