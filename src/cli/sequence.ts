/**
 * Numbered frames that can be resumed. Each frame has a stamp in a hidden folder beside it: a hash of the job and of the
 * frame's own bytes. A frame is kept only if both still match. No file is shared, so shards need no locks.
 */
import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { finalNameOf, writeAtomically, writing } from "../node/atomic.ts";
import { allowedCpus } from "../node/cpus.ts";
import { encodeImage } from "../node/encode.ts";
import { isFile } from "../node/files.ts";
import type { ImageFormat } from "../node/formats.ts";
import { packageInfo } from "../node/package.ts";
import type { Texels } from "../render/device.ts";
import type { RenderedFrame } from "../render/frames.ts";
import type { OpenedFile } from "./open.ts";
import type { Encoding } from "./output.ts";
import { framePathOf } from "./plan.ts";

const STAMPS = ".marchlight";
/** Each is a copy of a frame, so their number is bounded by memory as well as by the CPUs. */
const MAX_ENCODES = 4;
const ENCODE_PIXELS = 2 ** 24;

const stampPathOf = (path: string): string => join(dirname(path), STAMPS, `${basename(path)}.stamp`);

/** A hash of all that a frame's bytes depend on, but for its number. */
export async function fingerprintOf(
  opened: OpenedFile,
  backend: string,
  { job, format, quality }: Encoding,
): Promise<string> {
  const settings = [packageInfo().version, backend, format, quality, job, [...job.parameters]];
  const hash = createHash("sha256").update(JSON.stringify([settings, opened.identity()]));
  for (const file of opened.media.filesOf(opened.program)) hash.update(await readFile(file));
  return hash.digest("hex");
}

async function copyOf(frame: RenderedFrame): Promise<RenderedFrame> {
  const strips: Texels[] = [];
  for await (const texels of frame.strips) strips.push(texels.slice());
  return { ...frame, strips };
}

export class Sequence {
  private readonly pattern: string;
  private readonly fingerprint: string;

  constructor(pattern: string, fingerprint: string) {
    this.pattern = pattern;
    this.fingerprint = fingerprint;
  }

  /** Those of the frames that no earlier run of this job has left whole. */
  async missing(numbers: readonly number[]): Promise<number[]> {
    const missing: number[] = [];
    for (const number of numbers) if (!(await this.isDone(number))) missing.push(number);
    return missing;
  }

  /** Removes the drafts of these frames that a killed run left. Those of other frames may be another shard's. */
  async tidy(numbers: readonly number[]): Promise<void> {
    const paths = new Set(numbers.map((number) => join(framePathOf(this.pattern, number))));
    for (const folder of new Set([...paths].map(dirname))) {
      for (const name of await readdir(folder).catch(() => [])) {
        const final = finalNameOf(name);
        if (final && paths.has(join(folder, final))) await rm(join(folder, name), { force: true });
      }
    }
  }

  async write(frames: AsyncIterable<RenderedFrame>, encoding: Encoding<ImageFormat>): Promise<void> {
    const { width, height } = encoding.job.size;
    const limit = Math.min(MAX_ENCODES, allowedCpus(), Math.floor(ENCODE_PIXELS / (width * height)));
    const pending: Promise<void>[] = [];
    try {
      for await (const frame of frames) {
        const saved = this.save(limit > 1 ? await copyOf(frame) : frame, encoding);
        // A failure is thrown when its frame's turn comes.
        saved.catch(() => {});
        if (pending.push(saved) >= limit) await pending.shift();
      }
      await Promise.all(pending);
    } finally {
      await Promise.allSettled(pending);
    }
  }

  private async save(
    { number, strips }: RenderedFrame,
    { job, format, quality }: Encoding<ImageFormat>,
  ): Promise<void> {
    const path = framePathOf(this.pattern, number);
    const bytes = await encodeImage(strips, job, format, quality);
    // The stamp goes first, so that a run killed between the two never leaves a whole frame that is not trusted.
    await writing(path, async () => {
      await mkdir(dirname(stampPathOf(path)), { recursive: true });
      await writeFile(stampPathOf(path), this.stampOf(number, bytes));
    });
    await writeAtomically(path, bytes);
  }

  private async isDone(number: number): Promise<boolean> {
    const path = framePathOf(this.pattern, number);
    if (!isFile(path)) return false;
    const [stamp, bytes] = await Promise.all([readFile(stampPathOf(path), "utf8"), readFile(path)]).catch(() => []);
    return bytes !== undefined && stamp === this.stampOf(number, bytes);
  }

  private stampOf(number: number, bytes: Uint8Array): string {
    return createHash("sha256").update(`${this.fingerprint} ${number} `).update(bytes).digest("hex");
  }
}
