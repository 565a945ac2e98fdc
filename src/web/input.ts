import type { Input } from "../ir/program.ts";
import { VEC2 } from "../ir/types.ts";
import type { Playable } from "../render/playable.ts";
import type { FrameState, Size } from "../render/state.ts";
import { reads } from "./show.ts";

type InputKind = "drag" | "hover" | "keys";

/** Shadertoy's mouse, a `vec4`, moves only in a drag. Other hosts' mice follow the pointer all the time. */
export function wantsInput(program: Playable | undefined, input: InputKind): boolean {
  if (!program) return false;
  if (input === "drag") return reads(program, "mouse", "mouseFraction", "mouseButtons");
  if (input === "keys") return program.passes.some((pass) => pass.channels.some((c) => c.source.kind === "keyboard"));
  const isPoint = ({ uniform, source }: Input): boolean => source.kind === "mouse" && uniform.type === VEC2;
  return reads(program, "mouseFraction") || program.passes.some(({ inputs }) => inputs.some(isPoint));
}

/** The mouse and the keyboard, as shaders see them. */
export class ShaderInput {
  /** As shares of the picture from its bottom left, so that they hold at any resolution. */
  private position = [0, 0];
  private click = [0, 0];
  private isDown = false;
  private isClickNew = false;
  private readonly down = new Set<number>();
  private readonly pressed = new Set<number>();
  private readonly toggled = new Set<number>();

  /** `listener` gives the program that input goes to, if there is one. */
  constructor(
    canvas: HTMLCanvasElement,
    listener: () => Playable | undefined,
    onChange: () => void,
    signal: AbortSignal,
  ) {
    const wants = (input: InputKind): boolean => wantsInput(listener(), input);
    const on = <K extends keyof HTMLElementEventMap>(
      type: K,
      isWanted: () => boolean,
      record: (event: HTMLElementEventMap[K]) => void,
    ): void => {
      const handle = (event: HTMLElementEventMap[K]): void => {
        if (!isWanted()) return;
        record(event);
        onChange();
      };
      canvas.addEventListener(type, handle, { signal });
    };
    const follow = ({ offsetX, offsetY }: PointerEvent): void => {
      this.position = [offsetX / canvas.clientWidth, 1 - offsetY / canvas.clientHeight];
    };
    const press = (event: PointerEvent): void => {
      canvas.setPointerCapture(event.pointerId);
      follow(event);
      this.click = this.position;
      this.isDown = this.isClickNew = true;
    };
    const release = (): void => {
      this.isDown = false;
    };
    const strike = (event: KeyboardEvent): void => {
      const { keyCode, key } = event;
      if (key === " " || key.startsWith("Arrow")) event.preventDefault();
      if (this.down.has(keyCode)) return;
      this.down.add(keyCode);
      this.pressed.add(keyCode);
      if (!this.toggled.delete(keyCode)) this.toggled.add(keyCode);
    };
    const wantsKeys = (): boolean => wants("keys");

    on("pointerdown", () => wants("drag"), press);
    on("pointermove", () => this.isDown || wants("hover"), follow);
    on("lostpointercapture", () => this.isDown, release);
    on("keydown", wantsKeys, strike);
    on("keyup", wantsKeys, ({ keyCode }) => this.down.delete(keyCode));
    on("blur", wantsKeys, () => this.down.clear());
  }

  /** Whether something has happened that shaders see for one frame only. */
  get hasNews(): boolean {
    return this.isClickNew || this.pressed.size > 0;
  }

  take({ width, height }: Size): Pick<FrameState, "mouse" | "keyboard"> {
    const [[x, y], [clickX, clickY]] = [this.position, this.click].map(([u, v]) => [u * width, v * height]);
    const mouse = [x, y, this.isDown ? clickX : -clickX, this.isClickNew ? clickY : -clickY];
    const keyboard = { down: [...this.down], pressed: [...this.pressed], toggled: [...this.toggled] };
    this.isClickNew = false;
    this.pressed.clear();
    return { mouse, keyboard };
  }
}
