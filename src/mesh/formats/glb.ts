/** Binary glTF. It has one index for all attributes, so each wedge is a vertex. */
import { boundsOfPoints } from "../field.ts";
import type { Mesh } from "../mesh.ts";
import { piecesOf, utf8Of } from "./pieces.ts";

const [UNSIGNED_INT, FLOAT] = [5125, 5126];
const [ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER] = [34962, 34963];
const [GLTF_MAGIC, JSON_CHUNK, BINARY_CHUNK] = [0x46546c67, 0x4e4f534a, 0x004e4942];
/** The file's own header, and those of its two chunks. */
const HEADER_BYTES = 12 + 8 + 8;

/** glTF's vertex colours are linear. */
const LINEAR_OF_SRGB = Array.from({ length: 256 }, (_, byte) =>
  byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
);

const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

export function* encode(mesh: Mesh): Generator<Uint8Array> {
  const { triangles, vertices, normals, colors } = mesh.wedges;
  const attributes = colors ? ["POSITION", "NORMAL", "COLOR_0"] : ["POSITION", "NORMAL"];
  const binaryBytes = triangles.byteLength + attributes.length * normals.byteLength;
  const json = JSON.stringify(documentOf(mesh, attributes, binaryBytes));
  const text = utf8Of(json.padEnd(4 * Math.ceil(json.length / 4)));
  const floatsOf = (floatAt: (index: number) => number): Iterable<Uint8Array> =>
    piecesOf(normals.length, (start, end) => bytesOf(new Float32Array(end - start).map((_, i) => floatAt(start + i))));

  yield bytesOf(Uint32Array.of(GLTF_MAGIC, 2, HEADER_BYTES + text.length + binaryBytes, text.length, JSON_CHUNK));
  yield text;
  yield bytesOf(Uint32Array.of(binaryBytes, BINARY_CHUNK));
  yield bytesOf(triangles);
  yield* floatsOf((i) => mesh.positions[3 * vertices[Math.floor(i / 3)] + (i % 3)]);
  yield bytesOf(normals);
  if (colors) yield* floatsOf((i) => LINEAR_OF_SRGB[colors[i]]);
}

/** The indices come first in the buffer, and then each attribute. */
function documentOf({ positions, wedges }: Mesh, attributes: readonly string[], byteLength: number): object {
  const { triangles, vertices, normals } = wedges;
  const primitive = {
    indices: 0,
    attributes: Object.fromEntries(attributes.map((name, i) => [name, i + 1])),
    material: 0,
  };
  return {
    asset: { version: "2.0", generator: "Marchlight" },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [primitive] }],
    // glTF's default material is a rough metal, which looks black in many viewers.
    materials: [{ pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor: 0.5 } }],
    accessors: [
      { bufferView: 0, type: "SCALAR", componentType: UNSIGNED_INT, count: triangles.length },
      ...attributes.map((name, i) => ({
        bufferView: i + 1,
        type: "VEC3",
        componentType: FLOAT,
        count: vertices.length,
        ...(name === "POSITION" && boundsOfPoints(positions)),
      })),
    ],
    bufferViews: [
      { buffer: 0, byteLength: triangles.byteLength, target: ELEMENT_ARRAY_BUFFER },
      ...attributes.map((_, i) => ({
        buffer: 0,
        byteOffset: triangles.byteLength + i * normals.byteLength,
        byteLength: normals.byteLength,
        target: ARRAY_BUFFER,
      })),
    ],
    buffers: [{ byteLength }],
  };
}
