/** Textures in doubles, written straight from the OpenGL ES 3.0 specification, to hold the IR's lookups against. */
import { type ImageExtent, imageLayoutOf } from "../../../src/builtins/textures/layout.ts";
import type { Sampler } from "../../../src/ir/nodes.ts";
import type { Random } from "../random.ts";

type Color = number[];
type Filter = Sampler["minFilter"];

const modulo = (i: number, n: number): number => ((i % n) + n) % n;
const clamp = (x: number, low: number, high: number): number => Math.min(Math.max(x, low), high);
const blend = (terms: [number, Color][]): Color =>
  [0, 1, 2, 3].map((channel) => terms.reduce((sum, [weight, color]) => sum + weight * color[channel], 0));
const dot = (a: number[], b: number[]): number => a.reduce((sum, x, i) => sum + x * b[i], 0);

const WRAPS = {
  clamp: (i: number, n: number) => clamp(i, 0, n - 1),
  repeat: modulo,
  mirror: (i: number, n: number) => Math.min(modulo(i, 2 * n), 2 * n - 1 - modulo(i, 2 * n)),
};

/** For each face: the directions of s and t, and the outward one. */
const FACES = ["-z -y +x", "+z -y -x", "+x +z +y", "+x -z -y", "+x -y +z", "-x -y -z"].map((axes) =>
  axes.split(" ").map(([sign, letter]) => [..."xyz"].map((axis) => (axis === letter ? Number(`${sign}1`) : 0))),
);

function faceOf(direction: number[]): number {
  const reaches = FACES.map((face) => dot(face[2], direction));
  return reaches.indexOf(Math.max(...reaches));
}

function pointOn(face: number, direction: number[]): number[] {
  const [s, t, outward] = FACES[face].map((axis) => dot(axis, direction));
  return [s, t].map((x) => (x / outward + 1) / 2);
}

const linearOfSrgb = (x: number): number => (x <= 0.04045 ? x / 12.92 : ((x + 0.055) / 1.055) ** 2.4);

/** An image whose every level is noise. */
export class Picture {
  readonly extent: ImageExtent;
  readonly layout;
  readonly words: Int32Array;

  constructor(extent: ImageExtent, random: Random) {
    this.extent = extent;
    this.layout = imageLayoutOf(extent);
    const { words, header } = this.layout;
    const floats = Float32Array.from({ length: words }, () => random.between(0, 1));
    this.words =
      extent.format === "rgba32f" ? new Int32Array(floats.buffer) : new Int32Array(words).map(() => random.word());
    this.words.set(header);
  }

  sizeAt(level: number): number[] {
    const { width, height, depth, dimension } = this.extent;
    return [width, height, depth]
      .slice(0, dimension === "3d" ? 3 : 2)
      .map((n) => Math.max(1, Math.floor(n / 2 ** level)));
  }

  texel(level: number, [x, y, layer = 0]: number[]): Color {
    const { start, layerWords } = this.layout.levels[level];
    const { format } = this.extent;
    const [at, index] = [4 * (start + layer * layerWords), y * this.sizeAt(level)[0] + x];
    if (format === "rgba32f") return [...new Float32Array(this.words.buffer, at + 16 * index, 4)];
    const color = Array.from(new Uint8Array(this.words.buffer, at + 4 * index, 4), (byte) => byte / 255);
    return color.map((x, channel) => (format === "srgba8" && channel < 3 ? linearOfSrgb(x) : x));
  }

  /** Past a face's edge lies the texel of another face whose centre is nearest. Past a corner there is none. */
  private cubeTexel(level: number, face: number, position: number[]): Color | undefined {
    const [n] = this.sizeAt(level);
    const outside = position.filter((i) => i < 0 || i >= n).length;
    if (outside !== 1) return outside === 0 ? this.texel(level, [...position, face]) : undefined;
    const local = [...position.map((i) => (2 * i + 1) / n - 1), 1];
    const direction = [0, 1, 2].map((axis) =>
      dot(
        local,
        FACES[face].map((along) => along[axis]),
      ),
    );
    const next = faceOf(direction);
    return this.texel(level, [...pointOn(next, direction).map((x) => Math.floor(x * n)), next]);
  }

  filter(level: number, filter: Filter, wrap: Sampler["wrap"], point: number[], offset: readonly number[] = []): Color {
    const size = this.sizeAt(level);
    const face = this.extent.dimension === "cube" ? faceOf(point) : undefined;
    const position = (face === undefined ? point : pointOn(face, point)).map((x, i) => x * size[i] + (offset[i] ?? 0));
    let taps = [{ weight: 1, at: [] as number[] }];
    for (const u of position) {
      const low = Math.floor(filter === "linear" ? u - 0.5 : u);
      const weights = filter === "linear" ? [1 - (u - 0.5 - low), u - 0.5 - low] : [1];
      taps = taps.flatMap(({ weight, at }) => weights.map((w, i) => ({ weight: weight * w, at: [...at, low + i] })));
    }
    const colors = taps.map(({ at }) =>
      face === undefined
        ? this.texel(
            level,
            at.map((i, axis) => WRAPS[wrap](i, size[axis])),
          )
        : this.cubeTexel(level, face, at),
    );
    const corner = blend(colors.filter(Boolean).map((color) => [1 / 3, color]));
    return blend(taps.map(({ weight }, i) => [weight, colors[i] ?? corner]));
  }

  detail(point: number[], changes: number[][]): number {
    const face = faceOf(point);
    const inTexels = (change: number[]): number[] => {
      if (this.extent.dimension !== "cube") return change.map((x, axis) => x * this.sizeAt(0)[axis]);
      const moved = pointOn(
        face,
        point.map((x, i) => x + 1e-7 * change[i]),
      );
      return pointOn(face, point).map((x, i) => (moved[i] - x) * 1e7 * this.extent.width);
    };
    return Math.log2(Math.max(...changes.map((change) => Math.hypot(...inTexels(change)))));
  }

  lookUp(sampler: Sampler, point: number[], detail: number, offset?: readonly number[]): Color {
    const { minFilter, magFilter, mipFilter, wrap } = sampler;
    const last = this.layout.levels.length - 1;
    const at = (level: number): Color => this.filter(Math.min(level, last), minFilter, wrap, point, offset);
    if (detail <= 0) return this.filter(0, magFilter, wrap, point, offset);
    if (mipFilter === "none") return at(0);
    if (mipFilter === "nearest") return at(Math.ceil(detail + 0.5) - 1);
    const finer = Math.floor(detail);
    return blend([
      [1 - (detail - finer), at(finer)],
      [detail - finer, at(finer + 1)],
    ]);
  }
}
