/** Everything that a player can be given, turned into the one thing that it draws. */
import type { SourceFile } from "../diagnostics/span.ts";
import type { Input, InputSource } from "../ir/program.ts";
import { VEC2 } from "../ir/types.ts";
import type { ProjectOptions } from "../project/options.ts";
import type { MediaLoader } from "../render/media.ts";
import { feedbackPassesOf, type Playable } from "../render/playable.ts";
import { playableOf } from "../render/scene.ts";
import { Fields } from "../scene/field/fields.ts";
import type { Moment } from "../scene/formula/evaluate.ts";
import type { Routine } from "../scene/formula/routine.ts";
import { type Pose, poseOf } from "../scene/picture/lens.ts";
import type { SceneProgram } from "../scene/picture/program.ts";
import { pictureOf } from "../scene/picture/render.ts";
import type { View } from "../scene/picture/views.ts";
import { type Scene, sceneOf } from "../scene/scene.ts";
import type { Shape } from "../scene/shape.ts";
import * as tuning from "../scene/tuning.ts";
import type { FileOptions } from "./fetch.ts";

/** A string is a shader's text, or Shadertoy's JSON. A URL is the address of either, or of a scene's module. */
export type Source = Scene | Shape | string | SourceFile | URL | Playable;

export interface LoadOptions extends FileOptions {
  /** What to show of a scene. */
  readonly view?: View;
  /** Defines, channels and include folders, for a shader. */
  readonly project?: ProjectOptions;
  /** Draws with noise and silence in place of missing media. */
  readonly placeholderMedia?: boolean;
  /** Supplies media, in place of fetching them. */
  readonly loadMedia?: MediaLoader;
  /** The own camera of a ready-made program, which was compiled with a free one. */
  readonly pose?: (moment: Moment) => Pose;
}

export interface Show {
  readonly program: Playable;
  readonly loadMedia: MediaLoader;
  /** Absent if the program has no camera. */
  readonly pose: LoadOptions["pose"];
  /** Whether frames differ when nothing but time passes. */
  readonly isAnimated: boolean;
  /** What it reads of the user. Shadertoy's mouse moves only in a drag, and other hosts' mice also as they hover. */
  readonly takes: Readonly<Record<"drag" | "hover" | "keys", boolean>>;
}

const SHADER_POSE: Pose = { position: [0, 0, 1], target: [0, 0, 0], up: [0, 1, 0], fov: 50 };

const reads = ({ passes }: Playable, ...kinds: InputSource["kind"][]): boolean =>
  passes.some(({ inputs }) => inputs.some(({ source }) => kinds.includes(source.kind)));

const isMousePoint = ({ uniform, source }: Input): boolean => source.kind === "mouse" && uniform.type === VEC2;

const readsTime = ({ steps }: Routine): boolean =>
  steps.some(({ rule }) => rule.kind === "time" || ("body" in rule && readsTime(rule.body)));

/** `isPreparedAlike` says that the work before each frame does not depend on time. */
function showOfProgram(program: Playable, options: LoadOptions, isPreparedAlike = !program.preparer): Show {
  const isTimed = reads(program, "time", "timeDelta", "frameRate", "frame", "date");
  return {
    program,
    loadMedia: options.loadMedia ?? (async (channel) => (await import("./media.ts")).fetchMedia(channel, options)),
    pose: options.pose ?? (reads(program, "cameraPosition", "viewMatrix") ? () => SHADER_POSE : undefined),
    isAnimated: isTimed || !isPreparedAlike || feedbackPassesOf(program).size > 0,
    takes: {
      drag: reads(program, "mouse", "mouseFraction", "mouseButtons"),
      hover: reads(program, "mouseFraction") || program.passes.some(({ inputs }) => inputs.some(isMousePoint)),
      keys: program.passes.some(({ channels }) => channels.some(({ source }) => source.kind === "keyboard")),
    },
  };
}

async function showOfScene(given: Scene | Shape, { view }: LoadOptions): Promise<Show> {
  const scene = sceneOf(given);
  const options = { view, freeCamera: true };
  // A few shapes make no groups, so their page does without the code for those.
  const compiled: SceneProgram =
    scene.form.leaves < tuning.leastMembers
      ? pictureOf(scene, new Fields(), options)
      : (await import("../scene/picture/program.ts")).compileScene(scene, options);
  const program = playableOf(compiled, async () => (await import("./wasm.ts")).openWasmDevice());
  const pose = (moment: Moment): Pose => poseOf(scene.camera, moment);
  return showOfProgram(program, { pose }, !compiled.data || !readsTime(compiled.data.values));
}

const has = <Key extends string>(value: unknown, key: Key): value is Record<Key, unknown> => key in Object(value);

export async function showOf(source: Source, options: LoadOptions): Promise<Show> {
  if (source instanceof URL && /\.[cm]?[jt]s$/.test(source.pathname)) {
    const { importScene } = await import("./scene-module.ts");
    return showOfScene(await importScene(source), options);
  }
  if (source instanceof URL || typeof source === "string" || has(source, "text")) {
    const based = source instanceof URL ? { ...options, base: source } : options;
    const { loadShader } = await import("./shader.ts");
    return showOfProgram(await loadShader(source, based), based);
  }
  return has(source, "passes") ? showOfProgram(source, options) : showOfScene(source, options);
}
