import { fail } from "../diagnostics/diagnostic.ts";
import { sceneHostMessages } from "../diagnostics/messages/scene-hosts.ts";
import { defineFunction } from "../ir/builder.ts";
import { VOID } from "../ir/types.ts";
import { type CallLayout, callEntry, callLayoutOf, runCalls } from "../render/call.ts";
import type { BatchKernel, ComputeDevice, Control, Resource } from "../render/device.ts";
import { ResourceCache } from "../render/resources.ts";
import { type MomentOptions, openSceneBinder, type SceneBinder } from "../render/scene-binder.ts";
import { fixed, positive, direction as unitVector } from "../scene/arguments.ts";
import { HostedFields } from "../scene/field/hosted.ts";
import { vector } from "../scene/formula/vector.ts";
import { defineCast, defineDistance, defineNormal, shapesAround } from "../scene/queries.ts";
import type { Scene } from "../scene/scene.ts";
import type { Shape } from "../scene/shape.ts";
import { Handle } from "./handle.ts";
import { checkOptions } from "./options.ts";

export type Point = readonly [number, number, number];

export interface QueryOptions extends MomentOptions, Control {}

export interface Ray {
  readonly origin: Point;
  readonly direction: Point;
  /** Where the ray ends. */
  readonly far?: number;
}

export interface RayHit {
  readonly distance: number;
  readonly position: Point;
  readonly normal: Point;
  /** The innermost operand of a union, intersection or difference that the surface belongs to. */
  readonly shape: Shape;
  /** Every shape that the surface belongs to, from the whole scene's down to a primitive. */
  readonly path: readonly Shape[];
}

const QUERIES = { distance: defineDistance, normal: defineNormal, cast: defineCast };

const DEFAULT_FAR = 1e6;

interface Compiled extends Resource {
  readonly layout: CallLayout;
  readonly kernel: BatchKernel;
  readonly binder: SceneBinder;
}

async function compileQuery(device: ComputeDevice, scene: Scene, name: keyof typeof QUERIES): Promise<Compiled> {
  const fields = new HostedFields();
  const fn = QUERIES[name](scene, fields);
  const noSetup = defineFunction("nothing", {}, VOID, () => {});
  const kernel = await device.compileBatch(callEntry(fn, noSetup));
  const binder = await openSceneBinder(device, scene, fields);
  const dispose = (): void => {
    binder.dispose();
    kernel.dispose();
  };
  return { layout: callLayoutOf(fn), kernel, binder, dispose };
}

const coordinatesOf = (what: string, point: unknown): number[] => vector(what, point).map((part) => fixed(what, part));

function flatten(points: readonly Point[] | Float32Array): ArrayLike<number> {
  if (Array.isArray(points)) return points.flatMap((point) => coordinatesOf("A point", point));
  return points instanceof Float32Array && points.length % 3 === 0
    ? points
    : fail(sceneHostMessages.notCoordinates("The points", points));
}

function numbersOf(ray: Ray): number[] {
  if (typeof ray !== "object" || ray === null) fail(sceneHostMessages.notARay("A ray", ray));
  const { origin, direction, far = DEFAULT_FAR } = ray;
  return coordinatesOf("A ray's origin", origin).concat(
    coordinatesOf("A ray's direction", unitVector("A ray's direction", direction)),
    fixed("A ray's far", positive("A ray's far", Math.min(far, DEFAULT_FAR ** 2))),
  );
}

/** Answers questions about a scene's shape, on all threads. Each kind of question is compiled when first asked. */
export class SceneQuery extends Handle {
  private readonly device: ComputeDevice;
  private readonly scene: Scene;
  private readonly cache: ResourceCache;
  /** Questions take turns, since each sets the scene's buffers to its own moment. */
  private last: Promise<unknown> = Promise.resolve();

  /** @internal */
  constructor(device: ComputeDevice, scene: Scene) {
    const cache = new ResourceCache();
    super([cache, device]);
    this.device = device;
    this.scene = scene;
    this.cache = cache;
  }

  /** Negative inside. It is exact for exact shapes, and otherwise never too far from zero. */
  async distance(point: Point, options?: QueryOptions): Promise<number> {
    return (await this.distances([point], options))[0];
  }

  async distances(points: readonly Point[] | Float32Array, options: QueryOptions = {}): Promise<Float32Array> {
    return this.ask("distance", flatten(points), options);
  }

  async normal(point: Point, options?: QueryOptions): Promise<Point> {
    const [x, y, z] = await this.normals([point], options);
    return [x, y, z];
  }

  /** Three numbers for each point. */
  async normals(points: readonly Point[] | Float32Array, options: QueryOptions = {}): Promise<Float32Array> {
    return this.ask("normal", flatten(points), options);
  }

  /** Gives nothing for a miss. */
  async raycast(ray: Ray, options?: QueryOptions): Promise<RayHit | undefined> {
    return (await this.raycasts([ray], options))[0];
  }

  async raycasts(rays: readonly Ray[], options: QueryOptions = {}): Promise<(RayHit | undefined)[]> {
    if (!Array.isArray(rays)) fail(sceneHostMessages.notRays("The rays", rays));
    const numbers = new Float32Array(7 * rays.length);
    for (const [i, ray] of rays.entries()) numbers.set(numbersOf(ray), 7 * i);
    const casts = await this.ask("cast", numbers, options);
    return rays.map((_, i) => {
      const pointAt = (start: number): Point => [casts[start], casts[start + 1], casts[start + 2]];
      if (casts[8 * i] < 0) return undefined;
      const { shape, path } = shapesAround(this.scene.form, casts[8 * i + 7]);
      return { distance: casts[8 * i], position: pointAt(8 * i + 1), normal: pointAt(8 * i + 4), shape, path };
    });
  }

  private ask(name: keyof typeof QUERIES, numbers: ArrayLike<number>, options: QueryOptions): Promise<Float32Array> {
    const answer = this.last.then(async () => {
      this.checkAlive();
      const { layout, kernel, binder } = await this.cache.get(name, () => compileQuery(this.device, this.scene, name));
      const { bindings } = await binder.bind(checkOptions(options));
      const count = numbers.length / layout.takes.length;
      return (await runCalls(this.device, kernel, layout, { ...options, count, numbers, bindings })) as Float32Array;
    });
    this.last = answer.catch(() => {});
    return answer;
  }
}
