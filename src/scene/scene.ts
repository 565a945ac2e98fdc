import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/scene.ts";
import { between, flag, oneOf, options, positive, size, whole } from "./arguments.ts";
import { type Camera, type CameraOptions, cameraOf } from "./camera.ts";
import { type Color, color } from "./color.ts";
import { Figure } from "./figure.ts";
import { normalized, splitPlanes } from "./forms/fold.ts";
import type { Form } from "./forms/form.ts";
import type { Scalar } from "./formula/formula.ts";
import { directionalLight, isLight, type Light, sky } from "./lights.ts";
import { type Shape, solid } from "./shape.ts";
import * as tuning from "./tuning.ts";

export interface SceneOptions {
  readonly shape: Shape;
  readonly camera?: CameraOptions;
  /** A sun and a sky, by default. */
  readonly lights?: readonly Light[];
  /** The sky, by default, or black if there is none. */
  readonly background?: Color;
  /** `softness` is how fast a penumbra widens with distance. At 0, shadows are hard. */
  readonly shadows?: boolean | { readonly softness?: Scalar };
  readonly occlusion?: boolean | { readonly radius?: Scalar; readonly strength?: Scalar };
  /** By default a haze hides the far limit. `density` adds a fog that thins the light by that much per unit. */
  readonly fog?: boolean | { readonly density?: Scalar; readonly color?: Color };
  /** How many times a ray may be reflected or refracted. */
  readonly reflections?: number;
  readonly exposure?: Scalar;
  /** Rolls bright colours off towards white, where they would otherwise clip. */
  readonly toneMapping?: boolean;
  /** `"linear"` stores light as it is. */
  readonly encoding?: "srgb" | "linear";
  /** Per pixel, for anti-aliasing. */
  readonly samples?: number;
  /** The most that one ray takes. */
  readonly steps?: number;
}

export interface Occlusion {
  readonly radius: Scalar;
  readonly strength: Scalar;
}

const KNOWN = [
  "shape",
  "camera",
  "lights",
  "background",
  "shadows",
  "occlusion",
  "fog",
  "reflections",
  "exposure",
  "toneMapping",
  "encoding",
  "samples",
  "steps",
] as const;

/** An effect's settings, or nothing if it is off. */
function effect<Settings extends object>(
  name: string,
  given: boolean | Settings = true,
  known: readonly (keyof Settings & string)[],
): Partial<Settings> | undefined {
  if (typeof given === "object") return options(name, given, known);
  return flag(`The scene's ${name}`, given) ? {} : undefined;
}

function bouncesFor({ paints }: Form): number {
  if (paints.includes("transmission")) return 6;
  return paints.includes("metallic") || paints.includes("reflective") ? 2 : 0;
}

/** A shape, with a camera and lights to see it by. */
export class Scene {
  readonly shape: Shape;
  /** @internal The whole field. */
  readonly form: Form;
  /** @internal Its planes, and all else. */
  readonly parts: ReturnType<typeof splitPlanes>;
  readonly camera: Camera;
  readonly lights: readonly Light[];
  readonly background: readonly Scalar[] | undefined;
  readonly shadows: { readonly softness: Scalar } | undefined;
  readonly occlusion: Occlusion | undefined;
  readonly fog: { readonly density: Scalar; readonly color: readonly Scalar[] | undefined } | undefined;
  readonly reflections: number;
  readonly exposure: Scalar;
  readonly toneMapping: boolean;
  readonly isEncoded: boolean;
  readonly samples: number;
  readonly steps: number;

  /** @internal */
  constructor(given: SceneOptions) {
    const { lights = [directionalLight(), sky()], background } = options("scene", given, KNOWN);
    if (!Array.isArray(lights) || !lights.every(isLight)) fail(messages.notLights("The scene's lights", lights));
    this.shape = solid("The scene's shape", given.shape);
    this.form = normalized(this.shape.form);
    this.parts = splitPlanes(this.form);
    this.camera = cameraOf(given.camera ?? {}, this.parts.rest?.extent);
    this.lights = [...lights];
    this.background = background === undefined ? undefined : color("The background", background);

    const shadows = effect("shadows", given.shadows, ["softness"]);
    this.shadows = shadows && { softness: between("The softness of shadows", shadows.softness ?? 0.09, 0, 1) };
    const occlusion = effect("occlusion", given.occlusion, ["radius", "strength"]);
    this.occlusion = occlusion && {
      radius: positive("The radius of occlusion", occlusion.radius ?? tuning.band * this.camera.sceneSize),
      strength: size("The strength of occlusion", occlusion.strength ?? 1),
    };
    const fog = effect("fog", given.fog, ["density", "color"]);
    this.fog = fog && {
      density: size("The density of fog", fog.density ?? 0),
      color: fog.color === undefined ? undefined : color("The color of fog", fog.color),
    };

    const needed = bouncesFor(this.form);
    const reflections = whole("The scene's reflections", given.reflections ?? needed, 0, 32);
    this.reflections = needed && reflections;
    this.exposure = size("The exposure", given.exposure ?? 1);
    this.toneMapping = flag("The scene's toneMapping", given.toneMapping ?? true);
    this.isEncoded = oneOf("The encoding", given.encoding ?? "srgb", ["srgb", "linear"]) === "srgb";
    this.samples = whole("The scene's samples", given.samples ?? 4, 1, 256);
    this.steps = whole("The scene's steps", given.steps ?? tuning.viewSteps, 1, 100_000);
  }

  toString(): string {
    return "a scene";
  }
}

export const scene = (description: SceneOptions | Shape): Scene =>
  new Scene(description instanceof Figure ? { shape: description } : description);

/** A bare shape is framed and lit. */
export const sceneOf = (given: Scene | Shape): Scene =>
  given instanceof Scene ? given : scene(solid("The scene", given));
