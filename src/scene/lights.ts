import { direction, flag, options, size } from "./arguments.ts";
import { type Color, color } from "./color.ts";
import { mul } from "./formula/arithmetic.ts";
import type { Scalar } from "./formula/formula.ts";
import { type Vec3, vector } from "./formula/vector.ts";

type Rgb = readonly Scalar[];

/** Made by `ambientLight`, `directionalLight`, `pointLight` or `sky`. Colours have their intensity in them. */
export type Light =
  | { readonly kind: "ambient"; readonly color: Rgb }
  | { readonly kind: "directional"; readonly color: Rgb; readonly from: readonly Scalar[]; readonly shadows: boolean }
  | {
      readonly kind: "point";
      readonly color: Rgb;
      readonly position: readonly Scalar[];
      readonly falloff: boolean;
      readonly shadows: boolean;
    }
  | {
      readonly kind: "sky";
      readonly zenith: Rgb;
      readonly horizon: Rgb;
      readonly ground: Rgb;
      readonly intensity: Scalar;
    };

/** At an intensity of 1, a white surface that faces the light takes the light's colour. */
interface LightOptions {
  readonly color?: Color;
  readonly intensity?: Scalar;
}

function radianceOf(owner: string, given: LightOptions, tint: Color, strength: number): Rgb {
  const intensity = size(`The intensity of ${owner}`, given.intensity ?? strength);
  return color(`The color of ${owner}`, given.color ?? tint).map((part) => mul(part, intensity));
}

/** The same from every side. */
export const ambientLight = (how: LightOptions = {}): Light => ({
  kind: "ambient",
  color: radianceOf("ambientLight", options("ambientLight", how, ["color", "intensity"]), "#fff", 0.2),
});

interface DirectionalLightOptions extends LightOptions {
  /** The direction towards the light. */
  readonly from?: Vec3;
  readonly shadows?: boolean;
}

/** The sun, unless told otherwise. */
export function directionalLight(how: DirectionalLightOptions = {}): Light {
  const { from = [-0.52, 0.72, 0.46], shadows = true } = options("directionalLight", how, [
    "from",
    "color",
    "intensity",
    "shadows",
  ]);
  return {
    kind: "directional",
    color: radianceOf("directionalLight", how, "#ffeed6", 1.15),
    from: direction("The `from` of directionalLight", from),
    shadows: flag("The shadows of directionalLight", shadows),
  };
}

interface PointLightOptions extends LightOptions {
  readonly position: Vec3;
  /** Whether it dims with the square of distance, from its intensity at a distance of 1. It does by default. */
  readonly falloff?: boolean;
  readonly shadows?: boolean;
}

export function pointLight(how: PointLightOptions): Light {
  const {
    position,
    falloff = true,
    shadows = true,
  } = options("pointLight", how, ["position", "color", "intensity", "falloff", "shadows"]);
  return {
    kind: "point",
    color: radianceOf("pointLight", how, "#fff", 1),
    position: vector("The position of pointLight", position),
    falloff: flag("The falloff of pointLight", falloff),
    shadows: flag("The shadows of pointLight", shadows),
  };
}

interface SkyOptions {
  readonly zenith?: Color;
  readonly horizon?: Color;
  /** The light that comes back from below. */
  readonly ground?: Color;
  /** How strongly it lights the scene. It looks the same at any intensity. */
  readonly intensity?: Scalar;
}

/** Soft light from all around, which is also the background and what shiny things reflect. */
export function sky(how: SkyOptions = {}): Light {
  const given = options("sky", how, ["zenith", "horizon", "ground", "intensity"]);
  return {
    kind: "sky",
    zenith: color("The zenith of sky", given.zenith ?? "#8fb4e8"),
    horizon: color("The horizon of sky", given.horizon ?? "#e9edf2"),
    ground: color("The ground of sky", given.ground ?? "#b3a594"),
    intensity: size("The intensity of sky", given.intensity ?? 0.6),
  };
}

export const isLight = (given: unknown): given is Light =>
  ["ambient", "directional", "point", "sky"].includes((given as Light | undefined)?.kind as string);
