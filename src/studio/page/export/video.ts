import {
  BufferTarget,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  QUALITY_VERY_HIGH,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
} from "mediabunny";
import { fail } from "../../../diagnostics/diagnostic.ts";
import * as messages from "../../../diagnostics/messages/studio.ts";
import type { Size } from "../../../render/state.ts";

/** MP4 where the browser can encode H.264, and otherwise WebM. */
export async function encodeVideo(
  { width, height, fps }: Size & { readonly fps: number },
  frames: AsyncIterable<OffscreenCanvas>,
): Promise<Blob> {
  const codec = await getFirstEncodableVideoCodec(["avc", "vp9", "vp8"], { width, height });
  if (!codec) fail(messages.noVideoEncoder());
  const format = codec === "avc" ? new Mp4OutputFormat({ fastStart: "in-memory" }) : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  const track = new VideoSampleSource({ codec, bitrate: QUALITY_VERY_HIGH });
  output.addVideoTrack(track, { frameRate: fps });
  await output.start();
  try {
    let count = 0;
    for await (const frame of frames) {
      const sample = new VideoSample(frame, { timestamp: count++ / fps, duration: 1 / fps });
      await track.add(sample).finally(() => sample.close());
    }
  } catch (error) {
    await output.cancel();
    throw error;
  }
  await output.finalize();
  return new Blob([output.target.buffer as ArrayBuffer], { type: format.mimeType });
}
