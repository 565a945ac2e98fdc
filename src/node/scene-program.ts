import { serialize } from "node:v8";
import { type StandaloneOptions, standaloneProgram } from "../render/export/scene.ts";
import type { Playable } from "../render/playable.ts";
import { playableOf } from "../render/scene.ts";
import { type CompileOptions, compileScene, type SceneProgram } from "../scene/picture/program.ts";
import { loadSceneFile } from "./scene-file.ts";

export interface SceneFlags extends CompileOptions, StandaloneOptions {
  /** Set for a program that is to be exported as a shader file. */
  readonly isStandalone?: boolean;
}

interface SceneFileProgram {
  readonly program: Playable;
  readonly inputs: readonly string[];
  /** Text that differs whenever the program does. */
  identity(): string;
}

export async function openSceneFile(path: string, flags: SceneFlags): Promise<SceneFileProgram> {
  const { scene, inputs } = await loadSceneFile(path);
  const program: SceneProgram = (flags.isStandalone ? standaloneProgram : compileScene)(scene, flags);
  // The same text may make another scene, from random numbers or from files that it reads itself.
  return {
    program: playableOf(program),
    inputs,
    identity: () => serialize({ ...program, data: [program.data?.members, program.data?.values] }).toString("base64"),
  };
}
