// Feeds the front end damaged shaders, directives and JSON, and lists those that crash it or give invalid IR.
// Usage: node scripts/run.mjs scripts/fuzz-front-end.ts FIRST_SEED COUNT
import { mutantOf, tryMutant } from "../test/project/mutate.ts";

const [first = 0, count = 10_000] = process.argv.slice(2).map(Number);
let [accepted, faults] = [0, 0];
for (let seed = first; seed < first + count; seed++) {
  try {
    accepted += Number(await tryMutant(seed));
  } catch (error) {
    faults++;
    console.log(`seed ${seed}:\n${mutantOf(seed)}\n`, error);
  }
}
console.log(`${count} mutants, ${accepted} accepted, ${faults} faults`);
process.exitCode = faults > 0 ? 1 : 0;
