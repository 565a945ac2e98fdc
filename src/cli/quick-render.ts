import { sharedPool } from "../node/pool.ts";

/** Starts the worker threads first, so that they boot while this thread loads and runs the compiler. */
export async function quickRender(args: readonly string[]): Promise<void> {
  const mentions = (pattern: RegExp): boolean => pattern.test(args.join(" "));
  if (!mentions(/--backend[ =]gpu/)) {
    const pool = sharedPool();
    // One core is this thread's for now, so the last worker starts later.
    pool.warm(mentions(/--threads/) ? 1 : Math.max(pool.size - 1, 1), !mentions(/--backend[ =]wasm/));
  }
  const [{ runCommands }, { command }] = await Promise.all([import("./run.ts"), import("./render.ts")]);
  await runCommands([command], args);
}
