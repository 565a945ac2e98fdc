// Feeds one parser damaged input for a while, and lists whatever crashes it, hangs it or gives invalid IR.
// Usage: node scripts/run.mjs scripts/fuzz-front-end.ts preprocessor|glsl|directives|json CPU_SECONDS [FIRST_SEED]
import { mutantOf, PARSERS, tryMutant } from "../test/project/mutate.ts";

const SLOW_SECONDS = 2;

const parser = PARSERS.find((name) => name === process.argv[2]);
if (!parser) throw new Error(`Name one of ${PARSERS.join(", ")}`);
const [seconds = 60, first = 0] = process.argv.slice(3).map(Number);
const cpuSeconds = (): number => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;

let [count, accepted, faults] = [0, 0, 0];
for (; cpuSeconds() < seconds; count++) {
  const mutant = mutantOf(parser, first + count);
  const start = cpuSeconds();
  try {
    accepted += Number(await tryMutant(mutant));
    if (cpuSeconds() - start > SLOW_SECONDS) throw new Error(`It took over ${SLOW_SECONDS} s`);
  } catch (error) {
    faults++;
    console.log(`seed ${first + count}:\n${mutant}\n`, error);
  }
}
console.log(
  `${parser}: ${count} mutants in ${cpuSeconds().toFixed(0)} s of CPU, ${accepted} accepted, ${faults} faults`,
);
process.exitCode = faults > 0 ? 1 : 0;
