import type { SceneProgram } from "../scene/picture/program.ts";
import type { Playable } from "./playable.ts";
import type { OpenPruningDevice } from "./pruning/preparer.ts";

/** A compiled scene, ready for a `Renderer`. The pruning's code is loaded only for a scene that has large groups. */
export function playableOf({ data, ...program }: SceneProgram, openPruningDevice?: OpenPruningDevice): Playable {
  if (!data) return program;
  return {
    ...program,
    preparer: async (device) => (await import("./pruning/preparer.ts")).scenePreparer(data, device, openPruningDevice),
  };
}
