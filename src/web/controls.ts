/** Orbit controls, by mouse, touch and keyboard. */
import type { Pose } from "../scene/picture/lens.ts";
import { dollied, orbited, panned } from "./orbit.ts";

type Move = (pose: Pose) => Pose;

interface Rig {
  isActive(): boolean;
  move(change: Move): void;
  reset(): void;
}

/** Radians for a drag across the picture's height. */
const TURN = 1.5 * Math.PI;
/** A key press is worth a drag of this many picture heights. */
const NUDGE = 0.03;
const ARROWS: Readonly<Record<string, readonly [number, number]>> = {
  ArrowLeft: [NUDGE, 0],
  ArrowRight: [-NUDGE, 0],
  ArrowUp: [0, NUDGE],
  ArrowDown: [0, -NUDGE],
};
const ZOOM_KEYS: Readonly<Record<string, number>> = { "+": 0.9, "=": 0.9, "-": 1 / 0.9 };
/** For each of a wheel event's units: pixels, lines and pages. */
const WHEEL_RATES = [0.0012, 0.04, 0.4];

/** The scene follows the pointer, so the camera goes the other way. `y` runs down the page. */
const drag =
  (x: number, y: number, pans: boolean): Move =>
  (pose) =>
    pans ? panned(pose, -x, y) : orbited(pose, -x * TURN, y * TURN);

const gapOf = (a: PointerEvent, b: PointerEvent): number =>
  Math.max(Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY), 1);

export function attachControls(canvas: HTMLCanvasElement, rig: Rig, signal: AbortSignal): void {
  const pointers = new Map<number, PointerEvent>();
  const on = <K extends keyof HTMLElementEventMap>(type: K, listener: (event: HTMLElementEventMap[K]) => void): void =>
    canvas.addEventListener(type, (event) => rig.isActive() && listener(event), { signal, passive: false });

  on("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
  });
  canvas.addEventListener("lostpointercapture", ({ pointerId }) => pointers.delete(pointerId), { signal });
  on("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find((pointer) => pointer !== event);
    const span = canvas.clientHeight * pointers.size;
    const pans = other !== undefined || event.shiftKey || event.buttons > 1;
    const dragged = drag((event.clientX - last.clientX) / span, (event.clientY - last.clientY) / span, pans);
    rig.move(other ? (pose) => dollied(dragged(pose), gapOf(last, other) / gapOf(event, other)) : dragged);
  });
  on("wheel", (event) => {
    // A reader who is scrolling past has not asked to zoom. A pinch on a trackpad comes with the control key.
    const pageScrolls = document.documentElement.scrollHeight > innerHeight;
    if (pageScrolls && !event.ctrlKey && !canvas.matches(":focus")) return;
    event.preventDefault();
    rig.move((pose) => dollied(pose, Math.exp(event.deltaY * WHEEL_RATES[event.deltaMode])));
  });
  on("keydown", (event) => {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in ARROWS) rig.move(drag(...ARROWS[key], event.shiftKey));
    else if (key in ZOOM_KEYS) rig.move((pose) => dollied(pose, ZOOM_KEYS[key]));
    else if (key === "Home") rig.reset();
    else return;
    event.preventDefault();
  });
  on("dblclick", rig.reset);
  on("contextmenu", (event) => event.preventDefault());
}
