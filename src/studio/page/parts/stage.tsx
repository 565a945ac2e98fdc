import type { JSX, TargetedKeyboardEvent } from "preact";
import { VIEW_LEGENDS } from "../../../diagnostics/messages/inspect.ts";
import * as messages from "../../../diagnostics/messages/studio.ts";
import type { ViewName } from "../../../inspect/views.ts";
import { inspect, inspectPixel, pixel, spot, stopInspecting } from "../model/inspection.ts";
import { panel } from "../model/layout.ts";
import { hasErrors } from "../model/session.ts";
import {
  canvas,
  choosePass,
  chooseView,
  isLoading,
  pass,
  player,
  program,
  shown,
  takes,
  view,
} from "../model/stage.ts";
import { Icon } from "./icons.tsx";
import { Transport } from "./transport.tsx";
import { ARROWS, holding, Segments } from "./widgets.tsx";

const VIEW_LABELS: Readonly<Record<ViewName, string>> = {
  steps: "Steps",
  normal: "Normals",
  depth: "Depth",
  nan: "NaN",
  slice: "Slice",
};
const VIEW_CHOICES = [
  { value: undefined, label: "Colour" },
  ...(Object.keys(VIEW_LABELS) as ViewName[]).map((value) => ({
    value,
    label: VIEW_LABELS[value],
    hint: VIEW_LEGENDS[value],
  })),
];

/** In CSS pixels. A press that moves further is a drag. */
const CLICK_SLACK = 4;
/** In pixels, for an arrow key with Shift. */
const STRIDE = 10;

/** Starts at the centre and hands the arrow keys to the crosshair, or else stops. */
export function toggleInspecting(): void {
  if (spot.value) {
    if (document.activeElement?.matches(".crosshair")) canvas.focus();
    stopInspecting();
  } else if (shown.value) {
    inspect([0.5, 0.5]);
    requestAnimationFrame(() => document.querySelector<HTMLElement>(".crosshair")?.focus());
  }
}

let press: PointerEvent | undefined;
Object.assign(canvas, { tabIndex: 0, role: "img", ariaLabel: "Live picture. Press I to inspect a pixel." });
canvas.addEventListener("pointerdown", (event) => {
  press = event.button === 0 && event.isPrimary ? event : undefined;
});
canvas.addEventListener("pointerup", ({ clientX, clientY, offsetX, offsetY }) => {
  if (!shown.value || !press || Math.hypot(clientX - press.clientX, clientY - press.clientY) > CLICK_SLACK) return;
  if (player.controls && takes.value?.drag) return;
  const { width, height } = canvas.getBoundingClientRect();
  inspect([Math.max(offsetX, 0) / width, Math.max(offsetY, 0) / height]);
});

function nudge(event: TargetedKeyboardEvent<HTMLElement>): void {
  const [arrow, at] = [ARROWS[event.key], pixel.value];
  if (!arrow || !at) return;
  const stride = event.shiftKey ? STRIDE : 1;
  event.preventDefault();
  inspectPixel(at[0] + stride * arrow[0], at[1] + stride * arrow[1]);
}

function showView(name: ViewName | undefined): void {
  chooseView(name);
  // A slice is moved by its controls.
  if (name === "slice") panel.value = "controls";
}

function Toolbar(): JSX.Element {
  const passes = program.value?.passes.filter(({ target }) => target !== "image") ?? [];
  return (
    <div class="bar">
      <Segments label="View" choices={VIEW_CHOICES} chosen={view.value} onChoose={showView} />
      {passes.length > 0 && (
        <select
          aria-label="Pass"
          value={pass.value ?? ""}
          onChange={({ currentTarget }) => choosePass(currentTarget.value || undefined)}
        >
          <option value="">Image</option>
          {passes.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      )}
      <button
        type="button"
        class="button inspect"
        title="Inspect a pixel (I)"
        aria-pressed={spot.value !== undefined}
        onClick={toggleInspecting}
      >
        <Icon name="inspect" />
        <span>Inspect</span>
      </button>
    </div>
  );
}

const Overlays = (): JSX.Element => (
  <>
    {spot.value && (
      <button
        type="button"
        class="crosshair"
        aria-label="Inspected pixel. The arrow keys move it."
        style={{ left: `${100 * spot.value[0]}%`, top: `${100 * spot.value[1]}%` }}
        onKeyDown={nudge}
      />
    )}
    {hasErrors.value && (
      <p class="caption error">
        <Icon name="alert" />
        {shown.value ? messages.lastGoodPicture() : messages.noPictureYet()}
      </p>
    )}
    {view.value && !hasErrors.value && <p class="caption">{VIEW_LEGENDS[view.value]}</p>}
  </>
);

export const Stage = (): JSX.Element => (
  <section class="stage" aria-label="Picture" aria-busy={isLoading.value || !(shown.value || hasErrors.value)}>
    <Toolbar />
    <div class="picture">
      <div ref={holding(canvas)} />
      <Overlays />
    </div>
    <Transport />
  </section>
);
