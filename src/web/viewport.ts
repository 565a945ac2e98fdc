import type { Size } from "../render/state.ts";

/** No device refuses this side, and no display needs much more. */
const LONGEST_SIDE = 4096;

/** Beyond this the eye gains little, and the cost still grows with the square. */
const MOST_PIXEL_RATIO = 2;

/** Watches how many pixels a canvas covers, and whether anyone can see them. */
export class Viewport {
  private readonly pixelRatio: number | undefined;
  private box: Size;
  private isOnScreen = true;

  constructor(canvas: HTMLCanvasElement, pixelRatio: number | undefined, onChange: () => void, signal: AbortSignal) {
    const { width, height, style } = canvas;
    this.pixelRatio = pixelRatio;
    // The drawing buffer's size is about to change from frame to frame, and the page's layout must not follow it.
    const before = { contain: style.contain, containIntrinsicSize: style.containIntrinsicSize };
    const ratio = { aspectRatio: style.aspectRatio };
    if (!/^\d/.test(getComputedStyle(canvas).aspectRatio)) style.aspectRatio = `${width} / ${height}`;
    Object.assign(style, { contain: "size", containIntrinsicSize: `${width}px ${height}px` });
    this.box = { width: canvas.clientWidth || width, height: canvas.clientHeight || height };

    const resizes = new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width > 0 && contentRect.height > 0) this.box = contentRect;
      onChange();
    });
    const crossings = new IntersectionObserver((entries) => {
      this.isOnScreen = entries[entries.length - 1].isIntersecting;
      onChange();
    });
    const watchRatio = (): void => {
      const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
      for (const listener of [watchRatio, onChange]) query.addEventListener("change", listener, { once: true, signal });
    };
    resizes.observe(canvas);
    crossings.observe(canvas);
    watchRatio();
    document.addEventListener("visibilitychange", onChange, { signal });
    signal.addEventListener("abort", () => {
      resizes.disconnect();
      crossings.disconnect();
      Object.assign(style, before, ratio);
      Object.assign(canvas, { width, height });
    });
  }

  get isVisible(): boolean {
    return this.isOnScreen && !document.hidden;
  }

  /** At full resolution. */
  get size(): Size {
    const { width, height } = this.box;
    const wanted = this.pixelRatio ?? Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
    return scaled(this.box, Math.min(wanted, LONGEST_SIDE / Math.max(width, height)));
  }
}

export const scaled = ({ width, height }: Size, scale: number): Size => ({
  width: Math.max(Math.round(width * scale), 1),
  height: Math.max(Math.round(height * scale), 1),
});

export const isSameSize = (a: Size, b: Size | undefined): boolean => a.width === b?.width && a.height === b.height;
