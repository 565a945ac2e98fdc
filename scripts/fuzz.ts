// Holds the CPU targets against the interpreter on random programs.
// Usage: npm run fuzz -- FIRST_SEED COUNT. With no count, a faulty program is shrunk and listed.
import { CPU_TARGETS } from "../test/conformance/cpu.ts";
import type { Evaluator, Job } from "../test/conformance/job.ts";
import { randomJob } from "../test/conformance/programs/generate.ts";
import { listingOf } from "../test/conformance/programs/listing.ts";
import { shrink } from "../test/conformance/programs/shrink.ts";
import { disagreementsIn } from "../test/conformance/suite.ts";

const [first = 0, count = 1] = process.argv.slice(2).map(Number);

const faultIn = (job: Job, target: Evaluator): Promise<string | Error | undefined> =>
  disagreementsIn(job, target).then(
    ([fault]) => fault,
    (error) => error,
  );

/** Shrinking must not wander from one kind of fault to another, such as a loop that has lost its counter. */
const kindOf = (fault: string | Error | undefined): string => (fault instanceof Error ? fault.message : typeof fault);

let faults = 0;
for (let seed = first; seed < first + count; seed++) {
  const job = randomJob(seed, { isForCpu: true });
  for (const target of CPU_TARGETS) {
    const fault = await faultIn(job, target);
    if (!fault) continue;
    faults++;
    console.log(`seed ${seed} on ${target.name}: ${fault}`);
    if (count > 1) continue;
    const smallest = await shrink(job, async (smaller) => kindOf(await faultIn(smaller, target)) === kindOf(fault));
    console.log(listingOf(smallest.compute), "\n", await faultIn(smallest, target));
    break;
  }
}
console.log(`${count} programs, ${faults} faults`);
process.exitCode = faults > 0 ? 1 : 0;
