// node library-job.mjs NAME SCALE prints a job's milliseconds. Each has a process to itself, for its peak memory.
import { LIBRARY_JOBS } from "./library-jobs.mjs";

const work = await LIBRARY_JOBS[process.argv[2]](Number(process.argv[3]));
const start = performance.now();
await work();
console.log(performance.now() - start);
