import { existsSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { posix } from "node:path";

const read = (path: string): string => (existsSync(path) ? readFileSync(path, "utf8").trim() : "");

/** The CPUs' worth of time that one cgroup allows, in version 2 or version 1. */
function quotaOf(folder: string): number {
  const limit =
    read(`${folder}/cpu.max`) || `${read(`${folder}/cpu.cfs_quota_us`)} ${read(`${folder}/cpu.cfs_period_us`)}`;
  const [quota, period] = limit.split(" ").map(Number);
  return quota > 0 && period > 0 ? quota / period : Number.POSITIVE_INFINITY;
}

/** The tightest CPU quota on this process's cgroup and its parents, on the file system under `root`. */
export function cgroupQuota(root = ""): number {
  const quotas = read(`${root}/proc/self/cgroup`)
    .split("\n")
    .flatMap((line) => {
      const [, controllers, path] = /^\d+:([^:]*):(\/.*)$/.exec(line) ?? [];
      if (!path || (controllers && !controllers.split(",").includes("cpu"))) return [];
      const parts = path.split("/");
      return parts.map((_, i) => quotaOf(posix.join(`${root}/sys/fs/cgroup`, controllers, ...parts.slice(0, i + 1))));
    });
  return Math.min(...quotas);
}

/** Node 20 counts the host's CPUs even inside a container that may use only a few. */
export const allowedCpus = (): number => Math.min(availableParallelism(), Math.ceil(cgroupQuota()));
