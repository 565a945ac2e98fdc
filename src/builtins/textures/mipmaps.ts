import { defineFunction } from "../../ir/builder.ts";
import type { EntryPoint, Texture, Variable } from "../../ir/nodes.ts";
import { LINEAR } from "../../ir/samplers.ts";
import { INT, IVEC2, VOID } from "../../ir/types.ts";
import { filterLevel } from "./filters.ts";
import { FORMATS } from "./formats.ts";
import { Image, texelOffset } from "./image.ts";
import { texelBuffer } from "./layout.ts";

/** The names that `mipmapEntry` binds: an int uniform, and two buffers that are both the whole image. */
export const MIPMAP_BINDINGS = { level: "level", source: "source", target: "target" } as const;

const LEVEL: Variable = { name: MIPMAP_BINDINGS.level, type: INT, space: "uniform" };

/**
 * Fills one level from the level before, by a linear lookup at each texel's centre as GPUs do. It runs over a grid as
 * wide as the level and as high as all of the level's layers together.
 */
export function mipmapEntry({ dimension, format }: Pick<Texture, "dimension" | "format">): EntryPoint {
  const main = defineFunction("mipmap", { cell: IVEC2 }, VOID, (builder, cell) => {
    const image = new Image(builder, { name: MIPMAP_BINDINGS.source, dimension, format, sampler: LINEAR });
    const level = builder.ref(LEVEL).get();
    const size = image.sizeAt(level);
    const layer = dimension === "2d" ? builder.expr(0, "int") : cell.y.div(size[1]);
    const position = [cell.x, cell.y.sub(layer.mul(size[1])), layer];
    const centre = size.map((length, axis) => position[axis].toFloat().add(0.5).div(length.toFloat()));

    const finerSize = image.sizeAt(level.sub(1));
    const finerStart = image.startOf(level.sub(1));
    const start = dimension === "cube" ? finerStart.add(layer.mul(finerSize[0].mul(finerSize[1]))) : finerStart;
    const channels = filterLevel(image, { start, size: finerSize.map((length) => length.toFloat()) }, centre, "linear");

    const index = image.startOf(level).add(texelOffset(cell.parts(), size));
    const texel = FORMATS[format].encode(image.colorOf(channels));
    builder.bufferStore(texelBuffer(MIPMAP_BINDINGS.target, format), index, texel);
  });
  return { kind: "grid", main };
}
