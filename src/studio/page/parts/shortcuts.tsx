import type { JSX } from "preact";
import { editor } from "../editor/editor.ts";
import { chooseMarch, marchIndex, spot, step } from "../model/inspection.ts";
import { dialog } from "../model/layout.ts";
import { save } from "../model/session.ts";
import { canvas, isPlaying, player, seek, setPlaying, takes } from "../model/stage.ts";
import { toggleInspecting } from "./stage.tsx";
import { Dialog } from "./widgets.tsx";

const COMMAND = /Mac|iPhone|iPad/.test(navigator.platform) ? "⌘" : "Ctrl";

const stepBy = (stride: number) => (): void => chooseMarch(marchIndex.value, Math.max(step.value + stride, 0));

/** They work wherever no text is being typed. */
const PLAIN_KEYS: Readonly<Record<string, () => void>> = {
  " ": () => setPlaying(!isPlaying.value),
  "0": () => seek(0),
  i: toggleInspecting,
  "[": stepBy(-1),
  "]": stepBy(1),
  Escape: () => spot.value && toggleInspecting(),
  "?": () => {
    dialog.value = "shortcuts";
  },
};

/** With the command key. They work everywhere. */
const COMMAND_KEYS: Readonly<Record<string, () => void>> = {
  s: save,
  e: () => (editor.hasFocus ? canvas : editor).focus(),
};

const LISTED: Readonly<Record<string, readonly (readonly [keys: string, action: string])[]>> = {
  Anywhere: [
    [`${COMMAND} S`, "Save"],
    [`${COMMAND} E`, "Go between the editor and the picture"],
  ],
  "In the editor": [
    ["Esc Tab", "Leave it"],
    ["F8", "Go to the next error"],
    [`${COMMAND} F`, "Find and replace"],
    [`${COMMAND} /`, "Comment out"],
  ],
  Elsewhere: [
    ["Space", "Play or pause"],
    ["0", "Back to the start"],
    ["I", "Inspect a pixel, or stop"],
    ["[ ]", "Step along the ray"],
    ["← ↑ → ↓", "Orbit, or move the inspected pixel"],
    ["+ − Home", "Zoom the camera, or reset it"],
  ],
};

function isTaken({ key, target }: KeyboardEvent): boolean {
  if (target === canvas) return player.controls && takes.value?.keys === true;
  const element = target as Element;
  return Boolean(
    element.closest(".cm-editor, select, [type=text]") ||
      (key === " " && element.closest("button:not(.crosshair), input:not([type=range])")),
  );
}

export function listenForShortcuts(): void {
  addEventListener("keydown", (event) => {
    const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
    // Some keyboards type brackets with both Control and Alt.
    const isCommand = (metaKey || (ctrlKey && COMMAND === "Ctrl")) && !altKey;
    const keys = isCommand ? (shiftKey ? {} : COMMAND_KEYS) : isTaken(event) ? {} : PLAIN_KEYS;
    const action = keys[key.length === 1 ? key.toLowerCase() : key];
    if (!action || dialog.value) return;
    event.preventDefault();
    action();
  });
}

export const ShortcutsDialog = (): JSX.Element => (
  <Dialog title="Keyboard shortcuts">
    {Object.entries(LISTED).map(([where, rows]) => (
      <section key={where} class="shortcuts">
        <h3>{where}</h3>
        <dl>
          {rows.map(([keys, action]) => [
            <dt key={action}>{action}</dt>,
            <dd key={keys}>
              {keys.split(" ").map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dd>,
          ])}
        </dl>
      </section>
    ))}
  </Dialog>
);
