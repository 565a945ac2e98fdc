// Meshing beside manifold-3d's levelSet at equal surface error, the cost of doubling the resolution, and peak memory.
//   node bench/mesh.mjs
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import loadManifold from "manifold-3d";
import { meshShader } from "../dist/node/index.js";

const REACH = 1.25;
const BOUNDS = { min: [-REACH, -REACH, -REACH], max: [REACH, REACH, REACH] };
const LEVEL_SET_CELLS = 256;

const length = (x, y, z) => Math.sqrt(x * x + y * y + z * z);
const ring = (x, y, z) => length(length(x, 0, z) - 1, y, 0) - 0.2;
const RING = "length(vec2(length(p.xz) - 1., p.y)) - .2";

/** Each field twice: as GLSL for Marchlight, and as JavaScript for levelSet and for measuring both. */
const FIELDS = {
  smooth: {
    glsl: `float map(vec3 p) {
      float a = length(p) - .75, b = ${RING}, h = max(.3 - abs(a - b), 0.);
      return min(a, b) - h * h / 1.2;
    }`,
    at(x, y, z) {
      const a = length(x, y, z) - 0.75;
      const b = ring(x, y, z);
      const h = Math.max(0.3 - Math.abs(a - b), 0);
      return Math.min(a, b) - (h * h) / 1.2;
    },
  },
  sharp: {
    glsl: `float map(vec3 p) {
      vec3 q = abs(vec3(.96 * p.x + .28 * p.y, .96 * p.y - .28 * p.x, p.z));
      return min(max(max(q.x, max(q.y, q.z)) - .8, 1. - length(p)), ${RING});
    }`,
    at(x, y, z) {
      const box = Math.max(Math.abs(0.96 * x + 0.28 * y), Math.abs(0.96 * y - 0.28 * x), Math.abs(z)) - 0.8;
      return Math.min(Math.max(box, 1 - length(x, y, z)), ring(x, y, z));
    },
  },
};

/** The root mean square, by area, of the distance to the true surface, from three points inside each triangle. */
function errorOf({ positions, triangles }, at) {
  const STEP = 1e-6;
  let [squares, totalArea] = [0, 0];
  for (let corner = 0; corner < triangles.length; corner += 3) {
    const points = [0, 1, 2].map((i) => positions.subarray(3 * triangles[corner + i], 3 * triangles[corner + i] + 3));
    const [u, v] = [1, 2].map((i) => [0, 1, 2].map((axis) => points[i][axis] - points[0][axis]));
    const area = length(u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]);
    for (const near of points) {
      const [x, y, z] = [0, 1, 2].map(
        (axis) => (3 * near[axis] + points[0][axis] + points[1][axis] + points[2][axis]) / 6,
      );
      const value = at(x, y, z);
      const slope = length(at(x + STEP, y, z) - value, at(x, y + STEP, z) - value, at(x, y, z + STEP) - value) / STEP;
      squares += area * (value / slope) ** 2;
      totalArea += area;
    }
  }
  return Math.sqrt(squares / totalArea);
}

async function fastestOf(runs, work) {
  let best;
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    const result = await work();
    const ms = performance.now() - start;
    if (!best || ms < best.ms) best = { ms, result };
  }
  return best;
}

async function timeLevelSet(wasm, { at }) {
  const { ms, result } = await fastestOf(1, () => {
    const solid = wasm.Manifold.levelSet((p) => -at(p[0], p[1], p[2]), BOUNDS, (2 * REACH) / LEVEL_SET_CELLS);
    const { vertProperties, triVerts } = solid.getMesh();
    solid.delete();
    return { positions: vertProperties, triangles: triVerts };
  });
  return { ms, error: errorOf(result, at), triangles: result.triangles.length / 3 };
}

/** Times the lowest resolution, in steps of 5%, that is at least as accurate. The time includes compiling the GLSL. */
async function timeAtError({ glsl, at }, wanted, options) {
  for (let resolution = 32; ; resolution = Math.ceil(1.05 * resolution)) {
    const make = () => meshShader(glsl, { ...options, bounds: BOUNDS, resolution });
    const mesh = await make();
    const error = errorOf(mesh, at);
    if (error <= wanted)
      return { resolution, error, triangles: mesh.triangles.length / 3, ms: (await fastestOf(3, make)).ms };
  }
}

/** In a process of its own, with default settings. */
function peakMegabytesAt(resolution, { glsl }) {
  const script = `import { encodeMesh, meshShader } from ${JSON.stringify(new URL("../dist/node/index.js", import.meta.url))};
    await encodeMesh(await meshShader(${JSON.stringify(glsl)}, { resolution: ${resolution} }), "glb");
    console.log(process.resourceUsage().maxRSS);`;
  return Number(execFileSync(process.execPath, ["--input-type=module", "--eval", script])) / 1024;
}

/** Gives two tables, each as a list of rows. */
export async function benchMeshes() {
  const wasm = await loadManifold();
  wasm.setup();
  const [comparison, scaling] = [[], []];
  for (const [name, field] of Object.entries(FIELDS)) {
    const theirs = await timeLevelSet(wasm, field);
    const row = (mesher, { resolution = LEVEL_SET_CELLS, error, triangles, ms }) =>
      comparison.push({
        field: name,
        mesher,
        resolution,
        error: Number(error.toPrecision(3)),
        triangles,
        ms: Math.round(ms),
        speedUp: Number((theirs.ms / ms).toFixed(1)),
      });
    row("levelSet", theirs);
    // levelSet merges no triangles, so a tolerance of 0 is the same job.
    row("Marchlight, tolerance 0", await timeAtError(field, theirs.error, { tolerance: 0 }));
    row("Marchlight, default", await timeAtError(field, theirs.error, {}));

    const times = {};
    for (const resolution of [256, 512, 1024]) {
      times[resolution] = (await fastestOf(2, () => meshShader(field.glsl, { resolution }))).ms;
    }
    scaling.push({
      field: name,
      ...Object.fromEntries(Object.entries(times).map(([resolution, ms]) => [`ms at ${resolution}`, Math.round(ms)])),
      worstDoubling: Number(Math.max(times[512] / times[256], times[1024] / times[512]).toFixed(2)),
      "peak MB at 1024": Math.round(peakMegabytesAt(1024, field)),
    });
  }
  return { comparison, scaling };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const table of Object.values(await benchMeshes())) console.table(table);
}
