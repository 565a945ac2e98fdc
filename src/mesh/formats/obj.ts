import type { Mesh } from "../mesh.ts";
import { exactly, linesOf, utf8Of } from "./pieces.ts";

const SHARES = Array.from({ length: 256 }, (_, byte) => Number((byte / 255).toFixed(4)));

/** Wavefront OBJ. A colour follows its vertex's position, where Blender, MeshLab and three.js look for it. */
function* textOf({ positions, triangles, wedges }: Mesh): Generator<string> {
  const { normals, colors } = wedges;
  const wedgeOf = new Uint32Array(positions.length / 3);
  for (const [wedge, vertex] of wedges.vertices.entries()) wedgeOf[vertex] = wedge;
  const three = (first: number, wordOf: (index: number) => string | number): string =>
    ` ${wordOf(3 * first)} ${wordOf(3 * first + 1)} ${wordOf(3 * first + 2)}`;
  const colorOf = (vertex: number): string => (colors ? three(wedgeOf[vertex], (i) => SHARES[colors[i]]) : "");

  yield "# Marchlight\n";
  yield* linesOf(wedgeOf.length, (vertex) => `v${three(vertex, (i) => exactly(positions[i]))}${colorOf(vertex)}`);
  yield* linesOf(wedges.vertices.length, (wedge) => `vn${three(wedge, (i) => normals[i].toFixed(4))}`);
  yield* linesOf(
    triangles.length / 3,
    (face) => `f${three(face, (i) => `${triangles[i] + 1}//${wedges.triangles[i] + 1}`)}`,
  );
}

export function* encode(mesh: Mesh): Generator<Uint8Array> {
  for (const text of textOf(mesh)) yield utf8Of(text);
}
