/** Scenes and shaders, live in a page. Importing this also defines `<march-light>`. */
import { defineElement } from "./element.ts";

export { type Diagnostic, MarchlightError } from "../diagnostics/diagnostic.ts";
export type { ProgramParameter } from "../ir/program.ts";
export type { Pose } from "../scene/picture/lens.ts";
export type { Capture, Stats } from "./director.ts";
export type { MarchLightElement } from "./element.ts";
export type { MountOptions } from "./options.ts";
export { mount, type Player } from "./player.ts";
export type { LoadOptions, Source } from "./show.ts";

// A server that renders pages imports this too, and has no elements.
if (globalThis.customElements && !customElements.get("march-light")) defineElement();
