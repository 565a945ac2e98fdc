import type { ProgramParameter } from "../ir/program.ts";
import { type ParameterValue, resolveParameters } from "../render/parameters.ts";
import type { FrameState } from "../render/state.ts";
import { CAMERA_PARAMETERS, type Pose } from "../scene/picture/lens.ts";
import { viewMatrixOf } from "./orbit.ts";
import type { Show } from "./show.ts";

export type ParameterSettings = Readonly<Record<string, ParameterValue>>;

const CAMERA_NAMES: readonly string[] = Object.values(CAMERA_PARAMETERS);

/** What the viewer has changed: parameters and the camera. They carry over from one show to the next. */
export class Settings {
  show: Show | undefined;
  /** Absent while the show's own camera is in charge. */
  pose: Pose | undefined;
  private values = new Map<string, readonly number[]>();
  /** Given before there was a show to check them against. */
  private waiting: ParameterSettings = {};

  get parameters(): ProgramParameter[] {
    return parametersOf(this.show);
  }

  /** Keeps the value of each parameter that the next show declares in the same way. */
  adopt(show: Show): void {
    const [next, { waiting }] = [parametersOf(show), this];
    this.waiting = {};
    const given = resolveParameters(next, waiting);
    const isKept = ({ name, type, initial }: ProgramParameter): boolean =>
      next.some((other) => other.name === name && other.type === type && `${other.initial}` === `${initial}`);
    const kept = new Set(this.parameters.filter(isKept).map(({ name }) => name));
    this.values = new Map([...[...this.values].filter(([name]) => kept.has(name)), ...given]);
    if (!show.pose || isScene(show) !== isScene(this.show)) this.pose = undefined;
    this.show = show;
  }

  set(given: ParameterSettings): void {
    if (this.show) this.values = new Map([...this.values, ...resolveParameters(this.parameters, given)]);
    else this.waiting = { ...this.waiting, ...given };
  }

  get(name: string): readonly number[] | undefined {
    return this.values.get(name) ?? this.parameters.find((parameter) => parameter.name === name)?.initial;
  }

  poseAt(time: number): Pose | undefined {
    return this.pose ?? this.show?.pose?.({ time, parameters: this.values });
  }

  get state(): Pick<FrameState, "parameters" | "cameraPosition" | "viewMatrix"> {
    const { pose, values } = this;
    if (!pose) return { parameters: values };
    const { free, position, target, fov } = CAMERA_PARAMETERS;
    const parameters = new Map(values).set(free, [1]).set(fov, [pose.fov]);
    parameters.set(position, pose.position).set(target, pose.target);
    return { parameters, cameraPosition: pose.position, viewMatrix: viewMatrixOf(pose) };
  }
}

const parametersOf = (show: Show | undefined): ProgramParameter[] =>
  show?.program.parameters.filter(({ name }) => !CAMERA_NAMES.includes(name)) ?? [];

const isScene = (show: Show | undefined): boolean =>
  show?.program.parameters.some(({ name }) => name === CAMERA_PARAMETERS.free) ?? false;
