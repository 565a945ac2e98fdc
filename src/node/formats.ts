import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/node.ts";
import type { FrameSettings } from "../render/job.ts";
import { checkOneOf } from "../render/limits.ts";
import type { Look } from "../render/look.ts";

interface FormatRecord {
  readonly extensions: readonly string[];
  /** The first is the default. */
  readonly depths: readonly Look["depth"][];
  readonly hasAlpha: boolean;
}

const IMAGE_FORMATS = {
  png: { extensions: ["png"], depths: [8, 16], hasAlpha: true },
  jpeg: { extensions: ["jpg", "jpeg"], depths: [8], hasAlpha: false },
  webp: { extensions: ["webp"], depths: [8], hasAlpha: true },
  exr: { extensions: ["exr"], depths: [32], hasAlpha: true },
  rgba: { extensions: ["rgba", "raw"], depths: [8, 16, 32], hasAlpha: true },
} as const satisfies Record<string, FormatRecord>;

const VIDEO_FORMATS = {
  mp4: { extensions: ["mp4"], depths: [8], hasAlpha: false },
  webm: { extensions: ["webm"], depths: [8], hasAlpha: true },
  gif: { extensions: ["gif"], depths: [8], hasAlpha: true },
} as const satisfies Record<string, FormatRecord>;

export type ImageFormat = keyof typeof IMAGE_FORMATS;
export type VideoFormat = keyof typeof VIDEO_FORMATS;
export type Format = ImageFormat | VideoFormat;

export const FORMATS: Readonly<Record<Format, FormatRecord>> = { ...IMAGE_FORMATS, ...VIDEO_FORMATS };

export const isVideo = (format: Format): format is VideoFormat => format in VIDEO_FORMATS;

export const formatOfExtension = (extension: string): Format | undefined =>
  (Object.keys(FORMATS) as Format[]).find((format) => FORMATS[format].extensions.includes(extension.toLowerCase()));

export const checkImageFormat = (format: ImageFormat): ImageFormat =>
  checkOneOf("format", format, Object.keys(IMAGE_FORMATS) as ImageFormat[]);

/** The settings with the format's own depth, unless they ask for something that it cannot hold. */
export function settingsFor(format: Format, settings: FrameSettings): FrameSettings {
  const { depths, hasAlpha } = FORMATS[format];
  const { depth = depths[0], transparent } = settings;
  if (!depths.includes(depth)) fail(messages.formatHasNoDepth(format, depth));
  if (transparent && !hasAlpha) fail(messages.formatHasNoAlpha(format));
  return { ...settings, depth };
}
