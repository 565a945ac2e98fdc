import type { SingleBar } from "cli-progress";

/** Work that ends sooner shows nothing. */
const PATIENCE_MS = 500;
const STEPS = 1000;

/** Runs `work`, with a progress bar on a terminal if it turns out to be long. */
export async function withProgress<T>(work: (onProgress: (fraction: number) => void) => Promise<T>): Promise<T> {
  let bar: SingleBar | undefined;
  let [done, hasEnded] = [0, false];
  const timer = setTimeout(async () => {
    if (!process.stderr.isTTY) return;
    const { SingleBar, Presets } = (await import("cli-progress")).default;
    if (hasEnded) return;
    const format = "{bar} {percentage}%  {duration_formatted}, about {eta_formatted} left";
    bar = new SingleBar({ format, clearOnComplete: true, linewrap: true, etaBuffer: 200 }, Presets.shades_classic);
    bar.start(STEPS, done);
  }, PATIENCE_MS);
  try {
    return await work((fraction) => {
      done = fraction * STEPS;
      bar?.update(done);
    });
  } finally {
    hasEnded = true;
    clearTimeout(timer);
    bar?.stop();
  }
}
