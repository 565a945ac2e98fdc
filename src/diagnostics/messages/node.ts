const list = (items: readonly string[]): string => items.map((item) => `\n  ${item}`).join("");
const PLACEHOLDERS = "--placeholder-media (placeholderMedia in the library)";

export const cannotRead = (path: string, cause: string): string => `Cannot read ${path}: ${cause}.`;
export const cannotWrite = (path: string, cause: string): string => `Cannot write ${path}: ${cause}.`;
export const notAFile = (isFolder: boolean): string => (isFolder ? "it is a folder" : "it is not a regular file");

export const isAddress = (address: string): string =>
  `Marchlight never uses the network, so it cannot read ${address}. Save the shader as a file, and name that.`;

export const pathAsText = (path: string): string =>
  `\`${path}\` is a path, where a shader's text is wanted. To read a file, call \`compileFile\` or its like.`;
export const fileTooLarge = (megabytes: number): string => `it is larger than ${megabytes} MB`;
export const closedPipe = (): string => "the program that was reading it has closed the pipe";
export const sceneIsNotShader = (path: string): string =>
  `${path} is a scene, which is a program. Calls that take a shader never run one.`;
export const noBundler = (): string =>
  "This needs the program of esbuild, which was not installed. Run `npm install --include=optional`.";
export const notInstalled = (bundle: string): string =>
  `Marchlight is bundled into ${bundle}, but its worker threads and native code cannot be. ` +
  "Install the same version of marchlight in that file's folder, or in one above it.";
export const noNative = (obstacle: string): string =>
  `The x64 back end cannot run here: ${obstacle}. The wasm back end runs anywhere.`;

export const missingMedia = (channel: string, path: string, places: readonly string[]): string =>
  `${channel} needs ${path}, which was not found. Put it at${places.length > 1 ? " one of" : ""}:${list(places)}\n` +
  `Or name its folder with --media DIR, or use generated noise with ${PLACEHOLDERS}.`;
export const unreachableMedia = (channel: string, path: string): string =>
  `${channel} needs ${path}, but this shader may read no such file. Allow its folder with \`mediaFolders\`, or use generated noise with ${PLACEHOLDERS}.`;
export const remoteMedia = (channel: string, url: string, places: readonly string[]): string =>
  `${channel} needs ${url}, and Marchlight never uses the network. Download it to:${list(places.slice(0, 1))}\n` +
  `Or use generated noise with ${PLACEHOLDERS}.`;
export const liveMedia = (channel: string, medium: string): string =>
  `${channel} needs live ${medium} input, which is not supported. Bind an image with --channel, or use a placeholder with ${PLACEHOLDERS}.`;
export const usingPlaceholder = (channel: string, wanted: string, isSilence: boolean): string =>
  `${channel} has ${isSilence ? "silence" : "generated noise"} in place of ${wanted}.`;
export const damagedImage = (path: string, cause: string): string =>
  `${path} is damaged, or is not an image that can be read: ${cause}`;
export const damagedVolume = (path: string): string =>
  `${path} is damaged, or is not a Shadertoy volume: its header and size disagree.`;
export const unevenCube = (path: string): string =>
  `The faces of a cube map must be squares of one size, and ${path} is not.`;

export const unknownFunction = (name: string, suggestion: string): string =>
  `This shader has no function \`${name}\`.${suggestion}`;
export const noOverload = (name: string, signatures: readonly string[]): string =>
  `These arguments do not fit \`${name}\`, which takes:${list(signatures)}`;
export const ambiguousOverload = (name: string, signatures: readonly string[]): string =>
  `\`${name}\` has several overloads. Name one in full:${list(signatures)}`;
export const nestedBatch = (name: string, size: number): string =>
  `A batch for \`${name}\` must be one flat array or typed array, with ${size} numbers for each call.`;
export const unevenBatch = (name: string, length: number, size: number): string =>
  `A batch for \`${name}\` holds ${size} numbers for each call, but this one has ${length} in all.`;
export const needsPass = (name: string, channel: string): string =>
  `\`${name}\` reads ${channel}, which a pass or the keyboard fills, so it cannot be called outside a frame.`;

export const formatHasNoDepth = (format: string, depth: number): string =>
  `The ${format} format cannot hold ${depth} bits per component.`;
export const formatHasNoAlpha = (format: string): string =>
  `The ${format} format cannot be transparent. PNG, WebP, EXR, WebM, GIF and raw RGBA can.`;
export const cannotEncode = (format: string, cause: string): string =>
  `Cannot encode the picture as ${format}: ${cause}`;
export const noFfmpeg = (): string =>
  "Video needs ffmpeg, which was not found on the PATH. Install it (apt install ffmpeg, brew install ffmpeg or winget install ffmpeg), or write numbered frames, as in -o frames/%04d.png.";
export const ffmpegFailed = (ending: string | number, said: string): string =>
  `ffmpeg ${typeof ending === "number" ? `stopped with status ${ending}` : `was ended by ${ending}`} before the video was complete.${said && `\n${said}`}`;

/** What the library takes for names that people bring from the command line, or from other libraries. */
export const IN_PLACE_OF: Readonly<Record<string, string>> = {
  size: "`width` and `height`",
  timeout: "`signal: AbortSignal.timeout(milliseconds)`",
  duration: "`frames` and `fps`",
  uniforms: "`set`",
};

export const unknownOption = (name: string, advice: string): string => `There is no option \`${name}\`.${advice}`;

export const textAsPath = (): string =>
  "This is a shader's text, where a path is wanted. To compile text, call `compile` or its like.";
