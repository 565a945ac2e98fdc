import type { Block, IrFunction, Statement } from "../../../src/ir/nodes.ts";
import { validate } from "../../../src/ir/validate.ts";
import { blocksOf, reachOf } from "../../../src/ir/walk.ts";
import type { Job } from "../job.ts";

/** Rebuilds a function and all that it calls as new objects, so that nothing remembered about the old ones applies. */
function copyOf(root: IrFunction): IrFunction {
  const copies = new Map<object, object>();
  const copy = (node, key?: string) => {
    if (typeof node !== "object" || key === "type" || key === "result" || key === "element") return node;
    if (!copies.has(node)) {
      const twin = Array.isArray(node) ? [] : {};
      copies.set(node, twin);
      for (const name of Object.keys(node)) twin[name] = copy(node[name], name);
    }
    return copies.get(node);
  };
  return copy(root);
}

function isValid(fn: IrFunction): boolean {
  try {
    validate(fn);
    return true;
  } catch {
    return false;
  }
}

/** Deletes statements, and replaces them with their own blocks, for as long as the job stays faulty. */
export async function shrink(job: Job, isFaulty: (job: Job) => Promise<boolean>): Promise<Job> {
  const compute = copyOf(job.compute);
  let isSmaller = true;

  async function replace(block: Statement[], at: number): Promise<boolean> {
    const statement = block[at];
    for (const replacement of [[], ...blocksOf(statement).filter(({ length }) => length > 0)]) {
      block.splice(at, 1, ...replacement);
      if (isValid(compute) && (await isFaulty({ ...job, compute: copyOf(compute) }))) return true;
      block.splice(at, replacement.length, statement);
    }
    return false;
  }

  async function shrinkBlock(block: Block): Promise<void> {
    for (let at = block.length - 1; at >= 0; at--) {
      if (await replace(block as Statement[], at)) isSmaller = true;
      else for (const inner of blocksOf(block[at])) await shrinkBlock(inner);
    }
  }

  while (isSmaller) {
    isSmaller = false;
    for (const fn of [...reachOf(compute).functions].reverse()) await shrinkBlock(fn.body);
  }
  return { ...job, compute };
}
