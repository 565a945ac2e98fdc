export type Queue = <T>(job: () => Promise<T>) => Promise<T>;

/** Runs jobs one at a time, in the order that they come, whether or not they fail. The first waits for `after`. */
export function queue(after: Promise<unknown> = Promise.resolve()): Queue {
  let last = after;
  return (job) => {
    const result = last.then(job);
    last = result.catch(() => {});
    return result;
  };
}
