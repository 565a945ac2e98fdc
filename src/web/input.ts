import type { FrameState, Size } from "../render/state.ts";
import type { Show } from "./show.ts";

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

  /** `listener` gives the show that input goes to, if there is one. */
  constructor(canvas: HTMLCanvasElement, listener: () => Show | undefined, onChange: () => void, signal: AbortSignal) {
    const wants = (input: keyof Show["takes"]): boolean => listener()?.takes[input] ?? false;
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
