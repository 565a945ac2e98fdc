import { describe, expect, it } from "vitest";
import { imageLayoutOf } from "../../src/builtins/textures/layout.ts";
import { MIPMAP_BINDINGS, mipmapEntry } from "../../src/builtins/textures/mipmaps.ts";
import { interpretGrid } from "../../src/interpreter/interpret.ts";
import { defineFunction } from "../../src/ir/builder.ts";
import { INT, IVEC2, sizeOf, vectorOf } from "../../src/ir/types.ts";
import { sampleTypeOf } from "../../src/ir/typing.ts";
import { wordOf } from "../../src/ir/words.ts";
import { CPU_TARGETS } from "./cpu.ts";
import { INTERPRETERS, loadValue } from "./job.ts";
import { Random } from "./random.ts";
import { disagreementsIn } from "./suite.ts";
import { Picture } from "./textures/picture.ts";
import { numbersIn } from "./trials.ts";

const WIDTH = 8;
const CELLS = 96;
const OPERANDS = { name: "operands", element: INT };
const EXTENTS = {
  "2d": { width: 13, height: 6, depth: 1 },
  cube: { width: 4, height: 4, depth: 6 },
  "3d": { width: 4, height: 3, depth: 9 },
};
const FORMATS = ["rgba8", "srgba8", "rgba32f"];
const KINDS = Object.keys(EXTENTS).flatMap((dimension) => FORMATS.map((format) => ({ dimension, format })));
const LINEAR = { minFilter: "linear", magFilter: "linear", mipFilter: "linear", wrap: "repeat" };

const pictureOf = (kind, mipmaps = true) =>
  new Picture({ ...kind, ...EXTENTS[kind.dimension], mipmaps }, new Random(5));

/** One lookup in each cell, with the operands in that cell's row. */
function jobOf(picture, { sampler, mode, offset, constant }, rows) {
  const texture = { name: "image", dimension: picture.extent.dimension, format: picture.extent.format, sampler };
  const kind = mode === "fetch" || mode === "size" ? "int" : "float";
  const types = rows[0].map((operand) => vectorOf(kind, operand.length));
  const compute = defineFunction("compute", { cell: IVEC2 }, sampleTypeOf(texture, mode, types), (builder, cell) => {
    const start = cell.y.mul(WIDTH).add(cell.x).mul(rows[0].flat().length);
    const operands = types.map((type, i) => loadValue(OPERANDS, start.add(rows[0].slice(0, i).flat().length), type));
    return builder.sample(texture, mode, constant === undefined ? operands : [operands[0], constant], offset);
  });
  const words = Int32Array.from(rows.flat(2), (x) => wordOf(x, kind));
  const buffers = new Map([["image", picture.words]]).set(OPERANDS.name, words);
  return { compute, width: WIDTH, height: rows.length / WIDTH, uniforms: new Map(), buffers };
}

async function resultsOf(job, interpreter = INTERPRETERS[0]) {
  const [words, type] = [await interpreter.evaluate(job), job.compute.result];
  const size = sizeOf(type);
  return Array.from({ length: words.length / size }, (_, i) =>
    numbersIn(type, [...words.slice(i * size, (i + 1) * size)]),
  );
}

async function expectTargetsToAgree(job) {
  for (const target of CPU_TARGETS) expect((await disagreementsIn(job, target)).slice(0, 3)).toEqual([]);
}

function expectClose(actual, expected, within, label) {
  const errors = actual.map((color, i) => Math.max(...color.map((x, channel) => Math.abs(x - expected[i][channel]))));
  expect(Math.max(...errors), label).toBeLessThanOrEqual(within);
}

/** The cells of a quad lie near one another, by a distance that varies from quad to quad. */
function randomRows(mode, axes, random) {
  const vector = (size) => Array.from({ length: axes }, () => random.between(-size, size));
  const quads = Array.from({ length: CELLS }, () => ({ centre: vector(2.5), spread: 2 ** random.between(-7, 1) }));
  return quads.map((_, cell) => {
    const { centre, spread } = quads[cell & ~1 & ~WIDTH];
    const point = vector(spread).map((x, i) => x + centre[i]);
    const extras =
      mode === "gradient" ? [vector(spread), vector(spread)] : [[random.between(-1.5, mode === "bias" ? 1.5 : 5)]];
    return [point, ...extras].map((operand) => operand.map(Math.fround));
  });
}

function expectedColors(picture, { sampler, mode, offset }, rows) {
  return rows.map(([point, ...extras], cell) => {
    const changeAlong = (bit) => rows[cell | bit][0].map((x, i) => x - rows[cell & ~bit][0][i]);
    const detail = {
      level: () => extras[0][0],
      gradient: () => picture.detail(point, extras),
      bias: () => extras[0][0] + picture.detail(point, [changeAlong(1), changeAlong(WIDTH)]),
    }[mode]();
    return picture.lookUp(sampler, point, detail, offset);
  });
}

const FILTERS = ["nearest", "linear"].flatMap((minFilter) =>
  ["nearest", "linear"].flatMap((magFilter) =>
    ["none", "nearest", "linear"].map((mipFilter) => ({ minFilter, magFilter, mipFilter })),
  ),
);

describe.each(KINDS)("a $dimension texture of $format", (kind) => {
  const picture = pictureOf(kind);
  const axes = kind.dimension === "2d" ? 2 : 3;
  const isCube = kind.dimension === "cube";

  it("is filtered as the specification says, and alike on every target", async () => {
    const random = new Random(KINDS.indexOf(kind));
    for (const [i, filters] of FILTERS.entries()) {
      // Between them, the three formats of a dimension try each filter with each wrap and in each mode.
      const turn = i + FORMATS.indexOf(kind.format);
      const wrap = ["clamp", "repeat", "mirror"][(turn + Math.floor(i / 3)) % 3];
      const offset = !isCube && random.chance(0.4) ? [-8, 1, 7].slice(0, axes) : undefined;
      const lookup = { sampler: { ...filters, wrap }, mode: ["bias", "level", "gradient"][turn % 3], offset };
      const rows = randomRows(lookup.mode, axes, random);
      const job = jobOf(picture, lookup, rows);
      const expected = expectedColors(picture, lookup, rows);
      expectClose(await resultsOf(job, INTERPRETERS[i % 2]), expected, 5e-5, JSON.stringify(lookup));
      if (i % 4 === 3) await expectTargetsToAgree(job);
    }
  });

  it("gives every target the same bits for wild operands", async () => {
    const random = new Random(7);
    const wild = () => random.pick([0, -0, 1, -1, -1e-9, 0.5, 1e9, -3e38, Infinity, -Infinity, NaN]);
    const rows = Array.from({ length: CELLS }, () => [Array.from({ length: axes }, wild), [wild()]]);
    await expectTargetsToAgree(jobOf(picture, { sampler: { ...LINEAR, magFilter: "nearest" }, mode: "bias" }, rows));
  });

  it("reports the size of each level", async () => {
    const rows = Array.from({ length: 16 }, (_, i) => [[i % 3]]);
    const sizes = await resultsOf(jobOf(picture, { sampler: LINEAR, mode: "size" }, rows));
    expect(sizes).toEqual(rows.map(([[level]]) => picture.sizeAt(level)));
  });

  it.skipIf(isCube)("fetches texels, and zero from outside", async () => {
    const random = new Random(8);
    const offset = [1, -1, 0].slice(0, axes);
    const rows = Array.from({ length: 512 }, () => [
      offset.map(() => random.below(6) - 1),
      [random.pick([-1, 0, 0, 1, 3, 4])],
    ]);
    const expected = rows.map(([point, [level]]) => {
      const at = point.map((x, axis) => x + offset[axis]);
      const isInside = picture.layout.levels[level] && at.every((x, axis) => x >= 0 && x < picture.sizeAt(level)[axis]);
      return isInside ? picture.texel(level, at) : [0, 0, 0, 0];
    });
    const job = jobOf(picture, { sampler: LINEAR, mode: "fetch", offset }, rows);
    expectClose(await resultsOf(job), expected, kind.format === "srgba8" ? 3e-5 : 1e-7);
    await expectTargetsToAgree(job);
  });

  it("has each mip level built from the one before", () => {
    const built = pictureOf(kind);
    const buffers = new Map([MIPMAP_BINDINGS.source, MIPMAP_BINDINGS.target].map((name) => [name, built.words]));
    for (const [level, { width, height, depth }] of [...built.layout.levels.entries()].slice(1)) {
      const uniforms = new Map([[MIPMAP_BINDINGS.level, [level]]]);
      interpretGrid(
        mipmapEntry(kind),
        { left: 0, right: width, bottom: 0, top: height * depth },
        { uniforms, buffers },
      );
      const cells = Array.from({ length: width * height * depth }, (_, i) => [
        i % width,
        Math.floor(i / width) % height,
        Math.floor(i / width / height),
      ]);
      const expected = cells.map((cell) => {
        const centre = built.sizeAt(level).map((n, axis) => (cell[axis] + 0.5) / n);
        if (!isCube) return built.filter(level - 1, "linear", "clamp", centre);
        const four = [0, 1, 2, 3].map((i) =>
          built.texel(level - 1, [2 * cell[0] + (i & 1), 2 * cell[1] + (i >> 1), cell[2]]),
        );
        return four[0].map((_, channel) => four.reduce((sum, color) => sum + color[channel] / 4, 0));
      });
      // Half a step of the format, which in sRGB is 2.3 times as long near white.
      const within = { rgba8: 0.501 / 255, srgba8: 1.15 / 255, rgba32f: 1e-6 }[kind.format];
      expectClose(
        cells.map((cell) => built.texel(level, cell)),
        expected,
        within,
      );
    }
  });
});

describe("texels", () => {
  it("of a float image come back exactly from a linear lookup at their centres", async () => {
    const extent = { dimension: "2d", format: "rgba32f", width: 1917, height: 3, depth: 1, mipmaps: false };
    const picture = new Picture(extent, new Random(9));
    const cells = Array.from({ length: 1920 }, (_, i) => [i % 1917, i % 3]);
    const rows = cells.map(([x, y]) => [[(x + 0.5) / 1917, (y + 0.5) / 3], [0]]);
    const results = await resultsOf(jobOf(picture, { sampler: LINEAR, mode: "level" }, rows));
    expect(results).toEqual(cells.map((cell) => picture.texel(0, cell)));
  });

  it.each(["rgba8", "srgba8"])("of %s are exactly 0 for black and 1 for white", async (format) => {
    const picture = pictureOf({ dimension: "2d", format });
    const job = jobOf(picture, { sampler: LINEAR, mode: "level" }, randomRows("level", 2, new Random(1)));
    for (const value of [0, 1]) {
      picture.words.fill(-value, picture.layout.header.length);
      expect(new Set((await resultsOf(job)).flat())).toEqual(new Set([value]));
    }
  });

  it.each([
    ["level", 0],
    ["level", 1.5],
    ["bias", -100],
    ["bias", -1],
  ])("are the same for a %s of %d, whether it is a constant or not", async (mode, extra) => {
    const picture = pictureOf({ dimension: "2d", format: "rgba8" });
    const rows = randomRows(mode, 2, new Random(1)).map(([point]) => [point, [extra]]);
    const [given, known] = [undefined, extra].map((constant) =>
      jobOf(picture, { sampler: LINEAR, mode, constant }, rows),
    );
    expect(await resultsOf(known)).toEqual(await resultsOf(given));
  });

  it("lie level after level, down to a single one", () => {
    const { levels, words } = imageLayoutOf({
      dimension: "cube",
      format: "rgba32f",
      width: 5,
      height: 5,
      depth: 6,
      mipmaps: true,
    });
    expect(levels.map(({ width, start }) => [width, start - levels[0].start])).toEqual([
      [5, 0],
      [2, 600],
      [1, 696],
    ]);
    // Four words of slack follow the texels.
    expect(words - levels[0].start).toBe(720 + 4);
  });
});
