import { defineFunction } from "../../src/ir/builder.ts";
import { IVEC2, VEC4 } from "../../src/ir/types.ts";
import { wordOfFloat } from "../../src/ir/words.ts";
import { compileForCpu } from "../../src/lanes/compile.ts";
import { forEachStatement, type LaneFunction, type Region } from "../../src/lanes/nodes.ts";
import { loadProject } from "../../src/project/load.ts";
import { x64Target } from "../../src/targets/x64/target.ts";
import { entryOf, type Job } from "../conformance/job.ts";

/** A shader as a job for any evaluator, at `iTime` 1.5. `body` sets `color` from `uv`, which runs from 0 to 1. */
export async function jobOf(declarations: string, body: string): Promise<Job> {
  const text = `${declarations}\nvoid mainImage(out vec4 color, vec2 pixel) { vec2 uv = pixel / vec2(11., 6.); ${body} }`;
  const [{ entry }] = (await loadProject({ name: "test.glsl", text })).passes;
  const compute = defineFunction("compute", { cell: IVEC2 }, VEC4, (b, cell) =>
    b.call(entry.main, cell.toFloat().add(0.5)),
  );
  return {
    compute,
    width: 11,
    height: 6,
    uniforms: new Map([["iTime", Int32Array.of(wordOfFloat(1.5))]]),
    buffers: new Map(),
  };
}

/** What a job hands to the x64 target: its set-up, and the functions that a packet runs. */
export function programOf(job: Job) {
  let functions: readonly LaneFunction[] = [];
  let vectors = 0;
  compileForCpu(entryOf(job), {
    ...x64Target("systemV"),
    encode(program) {
      functions = program.functions;
      vectors = program.slots.shape.vectors;
      return new Uint8Array();
    },
  });
  const [setUp, ...rest] = functions;
  const packet = rest.slice(0, -1);
  const loops: Region[] = [];
  for (const { body } of packet)
    forEachStatement(body, (statement) => statement.kind === "loop" && loops.push(statement.regions[0]));
  const countIn = (regions: Region[], op: string) => {
    let count = 0;
    for (const region of regions) forEachStatement(region, (statement) => (count += Number(statement.op === op)));
    return count;
  };
  return {
    vectors,
    loops: loops.length,
    functions: packet.map(({ name }) => name),
    inSetUp: (op: string) => countIn([setUp.body], op),
    /** These two count an operation on all of a packet's vectors as one. */
    inPacket: (op: string) =>
      countIn(
        packet.map(({ body }) => body),
        op,
      ) / vectors,
    inLoops: (op: string) => countIn(loops, op) / vectors,
  };
}
