import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/mesh.ts";
import { joinBytes } from "../../render/bytes.ts";
import { checkKind } from "../../render/limits.ts";
import type { Mesh } from "../mesh.ts";

interface Format {
  readonly hasColors: boolean;
  readonly hasNormals: boolean;
  load(): Promise<{ encode(mesh: Mesh): Iterable<Uint8Array> }>;
}

export const MESH_FORMATS = {
  stl: { hasColors: false, hasNormals: false, load: () => import("./stl.ts") },
  obj: { hasColors: true, hasNormals: true, load: () => import("./obj.ts") },
  glb: { hasColors: true, hasNormals: true, load: () => import("./glb.ts") },
  "3mf": { hasColors: true, hasNormals: false, load: () => import("./3mf.ts") },
} as const satisfies Record<string, Format>;

export type MeshFormat = keyof typeof MESH_FORMATS;

/** The format with this name, or of a file with this name. */
export function meshFormatOf(name: string): MeshFormat {
  const formats = Object.keys(MESH_FORMATS) as MeshFormat[];
  const extension = checkKind("A mesh's format or path", name, "a string").split(".").at(-1)?.toLowerCase();
  return formats.find((format) => format === extension) ?? fail(messages.unknownFormat(name, formats));
}

/** A file that holds the mesh, in pieces that are made as they are read, since it can be several times the mesh's size. */
export async function fileOf(mesh: Mesh, format: MeshFormat): Promise<Iterable<Uint8Array>> {
  if (!mesh?.wedges) fail(messages.notAMesh());
  const { encode } = await MESH_FORMATS[meshFormatOf(format)].load();
  return encode(mesh);
}

/** The bytes of a file that holds the mesh. */
export async function encodeMesh(mesh: Mesh, format: MeshFormat): Promise<Uint8Array> {
  return joinBytes([...(await fileOf(mesh, format))]);
}
