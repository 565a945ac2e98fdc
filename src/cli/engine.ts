/** V8's settings belong to the whole process, so only the command line, which owns its process, changes them. */
import { setFlagsFromString } from "node:v8";

/** A shader is compiled before optimised JavaScript could pay, and the optimiser's threads would take the cores. */
export async function withoutOptimiser<T>(run: () => Promise<T>): Promise<T> {
  setFlagsFromString("--no-opt");
  try {
    return await run();
  } finally {
    setFlagsFromString("--opt");
  }
}
