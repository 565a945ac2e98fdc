/**
 * How an image lies in its one buffer: a header, then each mip level in turn. A level holds its layers one after
 * another, each in unpadded rows from t = 0 up. A texel is four floats, or one word with red in its lowest byte.
 */
import type { DataBuffer, Texture } from "../../ir/nodes.ts";
import { INT, sizeOf, VEC4 } from "../../ir/types.ts";

export interface ImageExtent extends Pick<Texture, "dimension" | "format"> {
  readonly width: number;
  readonly height: number;
  /** 1 for a 2D image and 6 for a cube. */
  readonly depth: number;
  readonly mipmaps: boolean;
}

interface LevelLayout {
  readonly width: number;
  readonly height: number;
  readonly depth: number;
  /** Layer n starts at `start + n * layerWords`, in words from the start of the buffer. */
  readonly start: number;
  readonly layerWords: number;
}

export interface ImageLayout {
  /** The size of the whole buffer. */
  readonly words: number;
  /** What the buffer must start with. */
  readonly header: Int32Array;
  readonly levels: readonly LevelLayout[];
}

/** Each field is an int in the first word of a texel's room, because a buffer has one type of element. */
export const FIELDS = { size: 0, lastLevel: 3, levelStarts: 4 } as const;
const HEADER_TEXELS = 32;
/** A load of several texels may start at the last one. */
const SLACK_WORDS = 4;

/** The buffer through which IR reads or writes an image's texels. */
export const texelBuffer = (name: string, format: Texture["format"]): DataBuffer => ({
  name,
  element: format === "rgba32f" ? VEC4 : INT,
});

export function imageLayoutOf({ dimension, format, width, height, depth, mipmaps }: ImageExtent): ImageLayout {
  const texelWords = sizeOf(texelBuffer("", format).element);
  const isVolume = dimension === "3d";
  const lastLevel = mipmaps ? 31 - Math.clz32(Math.max(width, height, isVolume ? depth : 1)) : 0;
  let words = HEADER_TEXELS * texelWords;
  const levels = Array.from({ length: lastLevel + 1 }, (_, level): LevelLayout => {
    const shrink = (size: number): number => Math.max(size >> level, 1);
    const size = { width: shrink(width), height: shrink(height), depth: isVolume ? shrink(depth) : depth };
    const layout = { ...size, start: words, layerWords: size.width * size.height * texelWords };
    words += layout.layerWords * size.depth;
    return layout;
  });
  const header = new Int32Array(HEADER_TEXELS * texelWords);
  [width, height, depth, lastLevel, ...levels.map(({ start }) => start / texelWords)].forEach((field, i) => {
    header[i * texelWords] = field;
  });
  return { words: words + SLACK_WORDS, header, levels };
}
