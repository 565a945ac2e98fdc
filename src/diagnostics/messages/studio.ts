export const running = (address: string): string => `The studio is at ${address}\nPress Ctrl-C to stop it.`;

export const examplesAreCopied = (folder: string): string => `An example that you save is copied to ${folder}.`;

export const portInUse = (port: number): string =>
  `Port ${port} is in use. Choose another, or leave out --port and a free one is found.`;

export const cannotListen = (port: number, cause: string): string => `Cannot listen on port ${port}: ${cause}.`;

export const foreignRequest = (): string => "The studio answers only its own page, on this computer.";

export const wrongKey = (): string =>
  "Open the whole address that `marchlight studio` printed. Its last part is a key, which is new on every start.";

export const notFound = (): string => "The studio has nothing at this address.";

export const badRequest = (): string => "The studio does not understand this request.";

export const requestTooLarge = (megabytes: number): string => `The studio takes at most ${megabytes} MB at once.`;

export const notInProject = (path: string): string => `${path} is not a file of this project.`;

export const notUnicode = (path: string): string =>
  `${path} is not UTF-8, and its encoding cannot hold some of what you typed. Remove that, or convert the file.`;

export const needsBrowser = (reason: string): string =>
  `${reason} The studio runs a scene in the browser, so it cannot use Node's modules.`;

export const remoteImport = (address: string): string =>
  `The studio uses no network, so it cannot import ${address}. Install the package, or save the file beside the scene.`;

export const stopped = (): string =>
  "The studio has stopped. Start it again and open the address that it prints. Unsaved edits are kept.";

export const changedOnDisk = (name: string): string => `${name} changed on disk while you were editing it.`;

export const notSaved = (name: string): string => `${name} was not saved. First choose which version to keep.`;

export const goneFromDisk = (name: string): string => `${name} is no longer on disk.`;

export const draftsNotKept = (): string =>
  "The browser has no room to keep your unsaved edits. Save them before you reload.";

export const saved = (names: readonly string[]): string => `Saved ${names.join(", ")}`;

export const exported = (name: string, facts?: string): string => `Exported ${name}${facts ? `: ${facts}` : ""}`;

export const copied = (): string => "Copied";

export const lastGoodPicture = (): string => "Showing the last picture that worked";

export const noPictureYet = (): string => "The picture appears once the error is fixed";

export const sceneHasNoLines = (): string =>
  "A scene's lines run once, to build it, and not for each pixel. Values are shown for the lines of a shader.";

export const noVideoEncoder = (): string =>
  "This browser cannot encode video of that size. `marchlight render` can, with ffmpeg.";

export const workerFailed = (): string => "The studio's background worker stopped. Reload the page to start it again.";

/** Other messages name the command line's options. The page has fields in their place. */
export const inPageTerms = (message: string): string =>
  message
    .replace("with --function", "in the Function field")
    .replace("with --bounds", "in the Bounds field, as")
    .replace("--bounds ", "");

export const badBounds = (): string => "Bounds are six numbers: x0, y0, z0, x1, y1, z1.";

export const meshFacts = (triangles: number, size: readonly number[]): string =>
  `${triangles.toLocaleString("en-US")} triangles, ${size.map((side) => Number(side.toPrecision(3))).join(" × ")}`;

export const tally = (count: number, most: number): string => `${count > most ? `More than ${most}` : count} problems`;
