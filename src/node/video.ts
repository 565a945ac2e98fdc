import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/node.ts";
import type { Texels } from "../render/device.ts";
import type { RenderedFrame } from "../render/frames.ts";
import type { Job } from "../render/job.ts";
import type { VideoFormat } from "./formats.ts";
import { writeTo } from "./streams.ts";

export interface VideoOptions {
  readonly format: VideoFormat;
  /** A file, or undefined for standard output. */
  readonly path: string | undefined;
  /** From 1 to 100. */
  readonly quality?: number;
  readonly signal?: AbortSignal;
}

const DEFAULT_QUALITY = 80;

/**
 * Players take untagged video for BT.601 or BT.709 by its size, so the matrix is both chosen and declared. Without
 * `full_chroma_inp`, the last columns of an odd width lose colour.
 */
const TO_YUV = "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp";
const COLOR_TAGS = "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv";

/** A quality from 1 to 100 on an encoder's own scale, where less is better. */
const crfOf = (quality: number, best: number, worst: number): number =>
  Math.round(worst + ((best - worst) * quality) / 100);

function encoderArguments({ size, look }: Job, { format, path, quality = DEFAULT_QUALITY }: VideoOptions): string {
  switch (format) {
    case "mp4": {
      // H.264 with halved chroma, which is all that ordinary players know, has no odd sizes. The edge is repeated.
      const [right, bottom] = [size.width % 2, size.height % 2];
      const pad = `pad=iw+${right}:ih+${bottom},fillborders=right=${right}:bottom=${bottom}:mode=smear,`;
      const filters = `${right || bottom ? pad : ""}${TO_YUV},format=yuv420p,${COLOR_TAGS}`;
      const layout = path ? "+faststart" : "+frag_keyframe+empty_moov";
      return `-vf ${filters} -c:v libx264 -crf ${crfOf(quality, 10, 45)} -movflags ${layout}`;
    }
    case "webm": {
      const filters = `${TO_YUV},format=${look.transparent ? "yuva420p" : "yuv420p"},${COLOR_TAGS}`;
      return `-vf ${filters} -c:v libvpx-vp9 -b:v 0 -crf ${crfOf(quality, 12, 63)} -row-mt 1 -cpu-used 3`;
    }
    case "gif": {
      // A palette for each frame, since one for them all would hold the whole video in memory.
      const palette = `palettegen=stats_mode=single:reserve_transparent=${Number(look.transparent)}`;
      // An ordered dither stands still from frame to frame, and is quicker and smaller than diffusing the error.
      return `-vf split[a][b];[a]${palette}[p];[b][p]paletteuse=new=1:dither=bayer:bayer_scale=4 -gifflags 0 -loop 0`;
    }
  }
}

async function* texelsOf(frames: AsyncIterable<RenderedFrame>): AsyncGenerator<Texels, void> {
  for await (const { strips } of frames) yield* strips;
}

/** Encodes frames with the system's ffmpeg, which works on one while the next are drawn. */
export async function encodeVideo(
  frames: AsyncIterable<RenderedFrame>,
  job: Job,
  options: VideoOptions,
): Promise<void> {
  const { format, path, signal } = options;
  const input = `-f rawvideo -pix_fmt rgba -s ${job.size.width}x${job.size.height} -framerate ${job.fps} -i pipe:0`;
  const settings = `-v error -xerror -y ${input} ${encoderArguments(job, options)} -fflags +bitexact -f ${format}`;
  const ffmpeg = spawn("ffmpeg", [...settings.split(" "), path ? `file:${path}` : "pipe:1"], {
    stdio: ["pipe", path ? "ignore" : "inherit", "pipe"],
  });
  await once(ffmpeg, "spawn").catch(() => fail(messages.noFfmpeg()));

  const { stdin, stderr } = ffmpeg as { stdin: NodeJS.WritableStream; stderr: NodeJS.ReadableStream };
  const [closed, said] = [once(ffmpeg, "close"), text(stderr)];
  const kill = (): boolean => ffmpeg.kill("SIGKILL");
  signal?.addEventListener("abort", kill);
  let tookAll = true;
  try {
    for await (const texels of texelsOf(frames)) {
      tookAll = await writeTo(stdin, texels as Uint8Array).then(
        () => true,
        () => false,
      );
      if (!tookAll) break;
    }
    stdin.end();
    const [status, killer] = await closed;
    signal?.throwIfAborted();
    const complaint = (await said).trim().split("\n").slice(-3).join("\n");
    if (status !== 0 || !tookAll) fail(messages.ffmpegFailed(killer ?? status, complaint));
  } finally {
    signal?.removeEventListener("abort", kill);
    kill();
    await closed;
  }
}
