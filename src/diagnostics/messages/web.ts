export const notACanvas = (): string =>
  "The first argument of mount must be a <canvas> element. If it came from querySelector, check the selector.";

export const canvasTaken = (): string =>
  "This canvas already has a context of another kind. Give Marchlight a canvas of its own.";

export const noWebGl = (): string =>
  'WebGL2 is not available on this canvas. The "auto" back end draws with WebAssembly where it is missing.';

export const nothingLoaded = (): string => "Nothing has been drawn yet. Wait for `ready` or `load` first.";

export const noCamera = (): string =>
  "This program has no camera to move. A scene has one, and so has a shader that uses `cameraPosition` or `viewMatrix`.";

export const badCamera = (): string =>
  "A camera's position and target are three finite numbers each, and must differ from each other.";
