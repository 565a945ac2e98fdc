/** Readers for each format, written from the formats' specifications, and checks on what they read. */
import { WebIO } from "@gltf-transform/core";
import { strFromU8, unzipSync } from "fflate";
import loadManifold from "manifold-3d";
import { expect } from "vitest";

const wasm = await loadManifold();
wasm.setup();

export const triplesOf = (numbers) =>
  Array.from({ length: numbers.length / 3 }, (_, i) => [numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]]);

/** Each gives a list of corners, three to a triangle, as { position, normal?, color? } with sRGB from 0 to 1. */
export const READERS = {
  stl(bytes) {
    const view = new DataView(bytes.buffer, bytes.byteOffset);
    const count = view.getUint32(80, true);
    expect(bytes.length).toBe(84 + 50 * count);
    const vectorAt = (at) => [0, 4, 8].map((offset) => view.getFloat32(at + offset, true));
    return Array.from({ length: 3 * count }, (_, i) => {
      const start = 84 + 50 * Math.floor(i / 3);
      return { normal: vectorAt(start), position: vectorAt(start + 12 * (1 + (i % 3))) };
    });
  },
  obj(bytes) {
    const lines = strFromU8(bytes)
      .split("\n")
      .map((line) => line.split(" "));
    const [vertices, normals, faces] = ["v", "vn", "f"].map((tag) =>
      lines.filter(([first]) => first === tag).map((words) => words.slice(1)),
    );
    return faces.flat().map((corner) => {
      const [vertex, , normal] = corner.split("/");
      const numbers = vertices[vertex - 1].map(Number);
      return { position: numbers.slice(0, 3), color: numbers.slice(3), normal: normals[normal - 1].map(Number) };
    });
  },
  async glb(bytes) {
    const [primitive] = (await new WebIO().readBinary(bytes)).getRoot().listMeshes()[0].listPrimitives();
    const read = (name, i) => primitive.getAttribute(name)?.getElement(i, []);
    const encode = (c) => (c <= 0.0031308 ? 12.92 * c : 1.055 * c ** (1 / 2.4) - 0.055);
    return Array.from(primitive.getIndices().getArray(), (i) => ({
      position: read("POSITION", i),
      normal: read("NORMAL", i),
      color: read("COLOR_0", i)?.map(encode),
    }));
  },
  "3mf"(bytes) {
    const model = modelOf3mf(bytes);
    const all = (pattern) => Array.from(model.matchAll(pattern), (match) => match.slice(1));
    const vertices = all(/<vertex x="(\S+)" y="(\S+)" z="(\S+)"\/>/g);
    const colors = all(/<m:color color="#(..)(..)(..)"\/>/g);
    return all(/<triangle v1="(\d+)" v2="(\d+)" v3="(\d+)"(?: pid="2" p1="(\d+)" p2="(\d+)" p3="(\d+)")?\/>/g).flatMap(
      (face) =>
        [0, 1, 2].map((i) => ({
          position: vertices[face[i]].map(Number),
          color: colors[face[3 + i]]?.map((pair) => Number.parseInt(pair, 16) / 255),
        })),
    );
  },
};

export function modelOf3mf(bytes) {
  const parts = unzipSync(bytes);
  return strFromU8(parts[/Target="\/(\S+)"/.exec(strFromU8(parts["_rels/.rels"]))[1]]);
}

/** Joins equal positions, as a reader of STL must, and checks the result both here and with manifold-3d. */
export function solidOf(positions) {
  const numbers = new Map();
  const points = [];
  const triVerts = Uint32Array.from(positions, (position) => {
    const key = position.map(Math.fround).join();
    if (!numbers.has(key)) numbers.set(key, points.push(position) - 1);
    return numbers.get(key);
  });
  expectManifold(triVerts, points.length);
  const solid = new wasm.Manifold(
    new wasm.Mesh({ numProp: 3, vertProperties: Float32Array.from(points.flat()), triVerts }),
  );
  expect(solid.status()).toBe("NoError");
  const facts = {
    volume: solid.volume(),
    area: solid.surfaceArea(),
    genus: solid.genus(),
    bounds: solid.boundingBox(),
  };
  solid.delete();
  return facts;
}

export function solidOfMesh({ positions, triangles }) {
  const points = triplesOf(positions);
  return solidOf(Array.from(triangles, (vertex) => points[vertex]));
}

/** Stricter than manifold-3d, which mends pinched edges and vertices: the triangles at each vertex form one loop. */
function expectManifold(triangles, vertexCount) {
  const fans = Array.from({ length: vertexCount }, () => new Map());
  let repeatedEdges = 0;
  for (const [a, b, c] of triplesOf(triangles)) {
    for (const [centre, from, to] of [
      [a, b, c],
      [b, c, a],
      [c, a, b],
    ]) {
      if (fans[centre].has(from) || centre === from) repeatedEdges++;
      fans[centre].set(from, to);
    }
  }
  const brokenFans = fans.filter((fan) => {
    const [start] = fan.keys();
    let steps = 1;
    for (let at = fan.get(start); at !== start && steps <= fan.size; at = fan.get(at)) steps++;
    return steps !== fan.size || fan.size < 3;
  }).length;
  expect({ repeatedEdges, brokenFans }).toEqual({ repeatedEdges: 0, brokenFans: 0 });
}
