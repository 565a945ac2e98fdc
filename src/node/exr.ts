/** OpenEXR: one part of scan lines, with 32-bit float channels in ZIP blocks. */
import { constants } from "node:buffer";
import { promisify } from "node:util";
import { deflate } from "node:zlib";
import type { Strips } from "../render/frames.ts";
import type { Size } from "../render/state.ts";

const MAGIC = 20_000_630;
const VERSION = 2;
const FLOAT_PIXELS = 2;
const ZIP = { code: 3, rows: 16 };
/** As many as Node has threads for zlib. */
const BLOCKS_AT_ONCE = 4;
const COMPONENTS = "RGBA";
const ALPHA = 3;

const ints = (...values: number[]): Buffer => Buffer.from(Int32Array.from(values).buffer);
const floats = (...values: number[]): Buffer => Buffer.from(Float32Array.from(values).buffer);
const text = (value: string): Buffer => Buffer.from(`${value}\0`);

function attribute(name: string, type: string, ...parts: Buffer[]): Buffer {
  const value = Buffer.concat(parts);
  return Buffer.concat([text(name), text(type), ints(value.length), value]);
}

function headerOf({ width, height }: Size, channels: readonly string[]): Buffer {
  const window = ints(0, 0, width - 1, height - 1);
  const channelList = channels.flatMap((name) => [text(name), ints(FLOAT_PIXELS, 0, 1, 1)]);
  return Buffer.concat([
    ints(MAGIC, VERSION),
    attribute("channels", "chlist", ...channelList, text("")),
    attribute("compression", "compression", Buffer.of(ZIP.code)),
    attribute("dataWindow", "box2i", window),
    attribute("displayWindow", "box2i", window),
    attribute("lineOrder", "lineOrder", Buffer.of(0)),
    attribute("pixelAspectRatio", "float", floats(1)),
    attribute("screenWindowCenter", "v2f", floats(0, 0)),
    attribute("screenWindowWidth", "float", floats(1)),
    text(""),
  ]);
}

/** Each row in turn, one channel after another, with colours multiplied by alpha as the format expects. */
function planesOf(rows: Float32Array, width: number, channels: readonly string[]): Float32Array {
  const planes = new Float32Array((rows.length / 4) * channels.length);
  let next = 0;
  for (let start = 0; start < rows.length; start += 4 * width) {
    for (const component of channels.map((name) => COMPONENTS.indexOf(name))) {
      for (let at = start; at < start + 4 * width; at += 4) {
        planes[next++] = rows[at + component] * (component === ALPHA ? 1 : rows[at + ALPHA]);
      }
    }
  }
  return planes;
}

/** Even bytes, then odd bytes, each as its difference from the one before. */
function predicted(raw: Uint8Array): Uint8Array {
  const half = raw.length / 2;
  const bytes = new Uint8Array(raw.length);
  bytes[0] = raw[0];
  bytes[half] = raw[1] - raw[raw.length - 2] + 128;
  for (let i = 1; i < half; i++) {
    bytes[i] = raw[2 * i] - raw[2 * i - 2] + 128;
    bytes[half + i] = raw[2 * i + 1] - raw[2 * i - 1] + 128;
  }
  return bytes;
}

/** A block that would not shrink stays raw. */
async function compress(planes: Float32Array): Promise<Uint8Array> {
  const raw = new Uint8Array(planes.buffer);
  // With room for the whole result, zlib's thread does not stop to hand over pieces.
  const packed = await promisify(deflate)(predicted(raw), { level: 2, chunkSize: raw.length + 64 });
  return packed.length < raw.length ? packed : raw;
}

/** The blocks in order, with several being compressed at once. */
async function* blocksOf(strips: Strips, width: number, channels: readonly string[]): AsyncGenerator<Uint8Array, void> {
  const pending: Promise<Uint8Array>[] = [];
  const length = 4 * width * ZIP.rows;
  for await (const texels of strips) {
    for (let start = 0; start < texels.length; start += length) {
      const planes = planesOf(texels.subarray(start, start + length) as Float32Array, width, channels);
      if (pending.push(compress(planes)) === BLOCKS_AT_ONCE) yield pending.shift() as Promise<Uint8Array>;
    }
  }
  yield* pending;
}

/** Every strip but the last must hold whole blocks. */
export async function encodeExr(strips: Strips, size: Size, hasAlpha: boolean): Promise<Buffer> {
  const { width, height } = size;
  const channels = [...(hasAlpha ? "ABGR" : "BGR")];
  const header = headerOf(size, channels);
  const blocks = Math.ceil(height / ZIP.rows);
  // Room for the worst case costs no memory until it is written, where joining blocks would hold the file twice.
  const most = header.length + 16 * blocks + 4 * channels.length * width * height;
  const file = Buffer.alloc(Math.min(most, constants.MAX_LENGTH));
  let [block, end] = [0, header.copy(file) + 8 * blocks];
  for await (const data of blocksOf(strips, width, channels)) {
    file.writeBigUInt64LE(BigInt(end), header.length + 8 * block);
    for (const part of [ints(block++ * ZIP.rows, data.length), data]) {
      file.set(part, end);
      end += part.length;
    }
  }
  return file.subarray(0, end);
}
