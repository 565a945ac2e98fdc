import type { JSX } from "preact";
import { spot } from "../model/inspection.ts";
import { takes } from "../model/stage.ts";

/** The radius of each step of the drawn march, by its place along the ray. */
const STEPS = { 44: 40, 84: 34, 118: 27, 145: 19, 164: 12, 176: 6 };

/** What a panel shows until a pixel has been replayed. */
export function Invitation({ children }: { children: string }): JSX.Element {
  const how = takes.value?.drag ? "Press Inspect, then click any pixel" : "Click any pixel";
  return (
    <div class="invitation">
      <svg viewBox="0 0 220 84" aria-hidden="true">
        <path d="M44 42h140" class="ray" />
        {Object.entries(STEPS).map(([x, r]) => (
          <circle key={x} cx={x} cy={42} r={r} />
        ))}
        <circle cx={184} cy={42} r={3} class="hit" />
      </svg>
      <h2>{spot.value ? "Replaying the pixel…" : how}</h2>
      <p>{children}</p>
    </div>
  );
}
