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

/** Runs jobs one at a time, in the order that they come. */
export function queue(): <T>(job: () => Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  return (job) => {
    const result = last.then(job);
    last = result.catch(() => {});
    return result;
  };
}
