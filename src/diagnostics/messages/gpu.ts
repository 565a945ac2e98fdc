export const refused = (api: string, log: string): string =>
  `This ${api} device could not compile the shader:\n${log.trim()}`;

export const lost = (api: string, reason = ""): string =>
  `The ${api} device was lost${reason && ` (${reason.trim()})`}. A driver does that when a shader runs too long or memory runs out.`;

export const failed = (reason: string): string => `The WebGPU device could not do the work: ${reason.trim()}`;

export const lacks = (api: string, feature: string): string =>
  `This needs ${feature}, which this ${api} device does not have.`;

export const imageTooLarge = (side: number, most: number): string =>
  `This GPU takes images of up to ${most} pixels a side, and this one has ${side}.`;

export const noPackage = (): string =>
  "Rendering on a GPU needs the `webgpu` package, which is large and so is not installed by default. " +
  "Run `npm install webgpu` where Marchlight is installed (with `-g` if it is global), or use `--backend auto`.";

export const brokenPackage = (reason: string): string =>
  `The \`webgpu\` package is installed but did not load: ${reason}`;

export const noAdapter = (): string =>
  "WebGPU found no GPU. Check that a Vulkan, Metal or Direct3D 12 driver is installed, or use `--backend auto`.";
