import { queue } from "../../../web/queue.ts";

/** Runs `work` now, or once more after the run that is under way. However many calls come meanwhile, they share it. */
export function coalesced(work: () => Promise<void>): () => Promise<void> {
  const inTurn = queue();
  let waiting: Promise<void> | undefined;
  return () => {
    waiting ??= inTurn(() => {
      waiting = undefined;
      return work();
    });
    return waiting;
  };
}
