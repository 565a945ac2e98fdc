// Prints the table of errors in docs/conformance.md. Usage: node scripts/run.mjs scripts/accuracy.ts
import { floatOfWord } from "../src/ir/words.ts";
import { CPU_TARGETS } from "../test/conformance/cpu.ts";
import { ulp } from "../test/conformance/references.ts";
import { expectationsOf, inaccuraciesIn } from "../test/conformance/suite.ts";
import { SWEEPS, sweep } from "../test/conformance/sweeps.ts";

const SAMPLES = 2 ** 17;

console.log("| Function | Range | Greatest error | In ulp |\n|---|---|---|---|");
for (const given of SWEEPS) {
  let [absolute, relative] = [0, 0];
  for (const target of CPU_TARGETS) {
    const outcomes = await sweep(target, given, SAMPLES);
    for (const fault of inaccuraciesIn(outcomes).faults.slice(0, 3)) console.error(fault);
    for (const outcome of outcomes) {
      const [expected] = expectationsOf(outcome);
      if (!expected) continue;
      const error = Math.abs(floatOfWord(outcome.result[0]) - expected.value);
      [absolute, relative] = [Math.max(absolute, error), Math.max(relative, error / ulp(expected.value))];
    }
  }
  // Each measure means something only for some functions: ulp where they have no zeros, the other where they are small.
  const errors = [absolute < 1e-5 ? absolute.toExponential(1) : "", relative < 100 ? relative.toFixed(1) : ""];
  const ranges = given.ranges.map((range) => range.join(" to ")).join("; ");
  console.log(`| \`${given.operation}\` | ${ranges} | ${errors.join(" | ")} |`);
}
