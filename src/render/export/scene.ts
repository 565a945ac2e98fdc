import type { ProgramParameter } from "../../ir/program.ts";
import { StandaloneFields } from "../../scene/field/standalone.ts";
import { type Picture, pictureOf } from "../../scene/picture/render.ts";
import type { View } from "../../scene/picture/views.ts";
import { regrouped } from "../../scene/regroup.ts";
import { type Scene, sceneOf } from "../../scene/scene.ts";
import type { Shape } from "../../scene/shape.ts";
import { resolveParameters } from "../parameters.ts";
import type { ExportOptions } from "./pass.ts";

export interface StandaloneOptions extends Pick<ExportOptions, "set"> {
  readonly view?: View;
}

/** A scene's program for a shader file, which has no buffers and nothing to prune for it. */
export function standaloneProgram(given: Scene | Shape, { view, set = {} }: StandaloneOptions): Picture {
  const scene = regrouped(sceneOf(given));
  const settingOf = (parameter: ProgramParameter): readonly number[] => {
    const { name, initial } = parameter;
    return resolveParameters([parameter], Object.hasOwn(set, name) ? { [name]: set[name] } : {}).get(name) ?? initial;
  };
  return pictureOf(scene, new StandaloneFields(scene.form, settingOf), { view });
}
