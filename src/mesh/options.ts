import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/mesh.ts";
import type { Control } from "../render/device.ts";
import { checkRange, checkWhole } from "../render/limits.ts";
import { type Bounds, sizeOfBounds } from "./field.ts";
import { MESH_LIMITS } from "./limits.ts";

export interface MeshOptions extends Control {
  /** Cells on the longest side. 256 by default. */
  readonly resolution?: number;
  /** The box to mesh, where the solid is cut off and capped. By default, one that is found around the solid. */
  readonly bounds?: Bounds;
  /** How far merging triangles may move the surface, in cells. 0.05 by default, and 0 merges nothing. */
  readonly tolerance?: number;
  /** The mesh's units for each of the field's. 1 by default. */
  readonly scale?: number;
  /** Whether to keep the field's colours, at the cost of more triangles where they change. True by default. */
  readonly colors?: boolean;
  /** @internal False for a file that stores none. Unless there are colours, the mesh then has no wedges. */
  readonly normals?: boolean;
}

export const MESH_DEFAULTS = { resolution: 256, tolerance: 0.05 } as const;

type Settings = MeshOptions & Required<Omit<MeshOptions, keyof Control | "bounds">>;

const isBox = ({ min, max }: Bounds): boolean =>
  [0, 1, 2].every((axis) => Number.isFinite(min?.[axis]) && Number.isFinite(max?.[axis])) &&
  sizeOfBounds({ min, max }).every((side) => side > 0 && side < 1e12);

export function settingsOf(options: MeshOptions): Settings {
  const {
    resolution = MESH_DEFAULTS.resolution,
    tolerance = MESH_DEFAULTS.tolerance,
    scale = 1,
    colors = true,
    normals = true,
    bounds,
  } = options;
  if (bounds && !isBox(bounds)) fail(messages.badBounds());
  return {
    ...options,
    resolution: checkWhole("resolution", resolution, 2, MESH_LIMITS.resolution),
    tolerance: checkRange("tolerance", tolerance, 0, 4),
    scale: checkRange("scale", scale, 1e-6, 1e6),
    colors,
    normals,
  };
}
