import { serialize } from "node:v8";
import type { Playable } from "../render/playable.ts";
import { playableOf } from "../render/scene.ts";
import { type CompileOptions, compileScene } from "../scene/picture/program.ts";
import { loadSceneFile } from "./scene-file.ts";

export interface SceneFileProgram {
  readonly program: Playable;
  readonly inputs: readonly string[];
  /** Text that differs whenever the program does. */
  identity(): string;
}

export async function openSceneFile(path: string, options: CompileOptions): Promise<SceneFileProgram> {
  const { scene, inputs } = await loadSceneFile(path);
  const program = compileScene(scene, options);
  // The same text may make another scene, from random numbers or from files that it reads itself.
  return {
    program: playableOf(program),
    inputs,
    identity: () => serialize({ ...program, data: [program.data?.members, program.data?.values] }).toString("base64"),
  };
}
