const EXAMPLES: Readonly<Record<string, string>> = {
  render: "shader.glsl --size 1920x1080 -o picture.png",
  check: "shader.glsl scene.ts",
  studio: "shader.glsl",
  inspect: "shader.glsl --pixel 640,360",
  mesh: "scene.ts -o part.stl",
  export: "scene.ts -o page.html",
};

function otherCommandFor(path: string): string {
  if (/\.(stl|obj|glb|3mf)$/i.test(path)) return " For a mesh, use `marchlight mesh`.";
  return /\.(html|glsl|frag|wgsl)$/i.test(path) ? " For a page or a shader, use `marchlight export`." : "";
}

export const usage = (command: string): string =>
  `For example: marchlight ${command} ${EXAMPLES[command]}\nAdd --help to list the options.`;
export const expected = (form: string): string => `Expected ${form}.`;
export const internal = (detail: string): string =>
  `This is a fault in Marchlight, not in your file. Please report it.\n${detail}`;
export const timedOut = (seconds: number): string => `Stopped after ${seconds} s, as --timeout asks.`;
export const interrupted = (): string => "Interrupted.";
export const unknownExtension = (path: string, extensions: readonly string[]): string =>
  `Cannot tell the format of ${path}. End its name in one of ${extensions.map((e) => `.${e}`).join(", ")}, or give --format.${otherCommandFor(path)}`;
export const overwritesInput = (path: string): string =>
  `The output would overwrite ${path}, which is an input. Choose another with -o.`;
export const binaryToTerminal = (): string =>
  "Not writing binary data to a terminal. Pipe it somewhere, or name a file with -o.";
export const videoNeedsLength = (): string => "A video needs a length: give --duration SECONDS or --frames N.";
export const videoIsOneFile = (path: string): string => `A video is one file, so ${path} cannot hold a frame number.`;
export const gifTooFast = (limit: number): string =>
  `Players slow down a GIF of more than ${limit} frames a second. Choose a lower --fps.`;
export const rangeOutsideJob = (last: number, frames: number): string =>
  `--range reaches frame ${last}, but the job has frames 0 to ${frames - 1}.`;
export const emptyShard = (): string => "This shard has no frames.";
export const paddedVideo = (width: number, height: number): string =>
  `MP4 needs even sides, so the last row or column is repeated to make ${width}x${height}. WebM keeps odd sizes.`;
export const resuming = (kept: number, total: number): string =>
  `Keeping ${kept} of ${total} frames from an earlier run of this same job.`;
export const wrote = (path: string, frames: number): string =>
  frames === 1 ? `Wrote ${path}` : `Wrote ${frames} frames to ${path}`;
export const backend = (description: string): string => `Back end: ${description}`;
export const timing = (step: string, ms: number): string => `${step} in ${ms.toFixed(0)} ms`;
export const checked = (path: string, ok: boolean): string => `${path}: ${ok ? "ok" : "failed"}`;
