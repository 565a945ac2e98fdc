import { type Accessor, ColorUtils, Document, type TypedArray, WebIO } from "@gltf-transform/core";
import type { Mesh } from "../mesh.ts";

const LINEAR_OF_BYTE = Array.from(
  { length: 256 },
  (_, byte) => ColorUtils.convertSRGBToLinear([byte / 255, 0, 0], [0, 0, 0])[0],
);

/** Binary glTF. It has one index for all attributes, so each wedge is a vertex. Its vertex colours are linear. */
export function encode({ positions, wedges }: Mesh): Promise<Uint8Array> {
  const document = new Document();
  document.getRoot().getAsset().generator = "Marchlight";
  const buffer = document.createBuffer();
  const accessorOf = (type: "SCALAR" | "VEC3", array: ArrayLike<number>): Accessor =>
    document
      .createAccessor()
      .setType(type)
      .setArray(array as TypedArray)
      .setBuffer(buffer);

  const wedgePositions = wedges.normals.map((_, i) => positions[3 * wedges.vertices[Math.floor(i / 3)] + (i % 3)]);
  const primitive = document
    .createPrimitive()
    .setIndices(accessorOf("SCALAR", wedges.triangles))
    .setAttribute("POSITION", accessorOf("VEC3", wedgePositions))
    .setAttribute("NORMAL", accessorOf("VEC3", wedges.normals))
    // glTF's default material is a rough metal, which looks black in many viewers.
    .setMaterial(document.createMaterial().setMetallicFactor(0).setRoughnessFactor(0.5));
  if (wedges.colors) {
    const linear = new Float32Array(wedges.colors).map((byte) => LINEAR_OF_BYTE[byte]);
    primitive.setAttribute("COLOR_0", accessorOf("VEC3", linear));
  }
  const node = document.createNode().setMesh(document.createMesh().addPrimitive(primitive));
  document.getRoot().setDefaultScene(document.createScene().addChild(node));
  return new WebIO().writeBinary(document);
}
