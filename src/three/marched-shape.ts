import {
  Box3,
  DoubleSide,
  type Intersection,
  Mesh,
  MeshDepthMaterial,
  MeshDistanceMaterial,
  MeshStandardMaterial,
  PlaneGeometry,
  type Raycaster,
  RGBADepthPacking,
  Sphere,
  Vector3,
} from "three";
import { interpret } from "../interpreter/interpret.ts";
import type { ProgramParameter } from "../ir/program.ts";
import { floatOfWord, wordOfFloat } from "../ir/words.ts";
import { checkRange, LIMITS } from "../render/limits.ts";
import { type ParameterValue, resolveParameters } from "../render/parameters.ts";
import type { FrameState } from "../render/state.ts";
import { shapesAround } from "../scene/queries.ts";
import { type Scene, sceneOf } from "../scene/scene.ts";
import type { Shape } from "../scene/shape.ts";
import { Feed, type Values } from "./feed.ts";
import { type CompiledField, compileField } from "./field.ts";
import { marching, reservedWords } from "./shaders.ts";
import { FieldUniforms } from "./uniforms.ts";

export interface ShapeIntersection extends Intersection<MarchedShape> {
  /** The innermost operand of a union, intersection or difference that was hit. */
  readonly shape: Shape;
}

/** In the shape's own units: where a `Raycaster` gives up, and the size from which a shape counts as endless. */
const FAR = 1e6;

/** So that clones compile nothing. */
const FIELDS = new WeakMap<Scene, CompiledField>();

/** A shape as an object in a three.js scene. Its geometry is only a rectangle, through which rays are marched. */
export class MarchedShape extends Mesh<PlaneGeometry, MeshStandardMaterial> {
  readonly shape: Shape;
  private readonly source: Scene;
  private readonly field: CompiledField;
  private readonly uniforms: FieldUniforms;
  private readonly feed: Feed;
  private state: FrameState = { time: 0, timeDelta: 0, frame: 0 };
  private values: Values | undefined;

  /** Of a scene it takes the shape and `steps`. The camera and the lights are those of three.js. */
  constructor(source: Scene | Shape) {
    const scene = sceneOf(source);
    const sides = { side: DoubleSide, forceSinglePass: true };
    super(new PlaneGeometry(), new MeshStandardMaterial({ roughness: 1, metalness: 1, ...sides }));
    this.source = scene;
    this.shape = scene.shape;
    this.field = FIELDS.get(scene) ?? compileField(scene, reservedWords());
    FIELDS.set(scene, this.field);
    this.uniforms = new FieldUniforms(this.field.glsl);
    const marched = [this.field, this.uniforms.byName] as const;
    marching(this.material, "color", ...marched);
    this.customDepthMaterial = marching(new MeshDepthMaterial({ depthPacking: RGBADepthPacking }), "depth", ...marched);
    this.customDistanceMaterial = marching(new MeshDistanceMaterial(), "distance", ...marched);
    this.material.visible = false;
    this.feed = new Feed(scene, this.field, (values) => this.take(values));
    this.feed.request(this.state);
  }

  /** Resolves when the object shows its latest time and parameters. Only a large shape takes any time over that. */
  get ready(): Promise<void> {
    return this.feed.settled;
  }

  get time(): number {
    return this.state.time;
  }

  set time(seconds: number) {
    this.state = { ...this.state, time: checkRange("time", seconds, -LIMITS.seconds, LIMITS.seconds) };
    this.feed.request(this.state);
  }

  get parameters(): readonly ProgramParameter[] {
    return this.field.parameters;
  }

  set(values: Readonly<Record<string, ParameterValue>>): void {
    const parameters = new Map([...(this.state.parameters ?? []), ...resolveParameters(this.parameters, values)]);
    this.state = { ...this.state, parameters };
    this.feed.request(this.state);
  }

  /** Finds the first surface between the raycaster's `near` and `far`. */
  override raycast({ ray, near, far }: Raycaster, intersections: Intersection[]): void {
    if (!this.values) return;
    const { origin, direction } = ray.clone().recast(near).applyMatrix4(this.matrixWorld.clone().invert());
    const given = [origin.toArray(), [...direction.toArray(), FAR]].map((numbers) => numbers.map(wordOfFloat));
    const cast = interpret(this.field.cast, given, this.values).map(floatOfWord);
    if (!(cast[0] >= 0)) return;
    const point = new Vector3().fromArray(cast, 1).applyMatrix4(this.matrixWorld);
    const distance = point.distanceTo(ray.origin);
    const { shape } = shapesAround(this.source.form, cast[7]);
    const hit: ShapeIntersection = { object: this, distance, point, normal: new Vector3().fromArray(cast, 4), shape };
    if (distance <= far) intersections.push(hit);
  }

  /** The copy has a time, parameters and a material of its own. */
  override clone(recursive?: boolean): this {
    const copy = new MarchedShape(this.source);
    const { geometry, material } = copy;
    Object.assign(copy.copy(this, recursive), { geometry, material, state: this.state });
    material.copy(this.material).visible = copy.values !== undefined;
    copy.feed.request(this.state);
    return copy as this;
  }

  /** Frees its geometry, materials and textures too, since nothing else can use them. */
  override dispose(): void {
    const { feed, uniforms, geometry, material, customDepthMaterial, customDistanceMaterial } = this;
    for (const part of [feed, uniforms, geometry, material, customDepthMaterial, customDistanceMaterial])
      part?.dispose();
    this.dispatchEvent({ type: "dispose" });
  }

  private take(values: Values): void {
    if (!this.values) this.material.visible = true;
    this.values = values;
    this.uniforms.write(values);
    const box = new Box3().setFromArray(values.bounds.map((side) => Math.min(Math.max(side, -FAR), FAR)));
    this.geometry.boundingBox = box;
    this.geometry.boundingSphere = box.getBoundingSphere(new Sphere());
  }
}
