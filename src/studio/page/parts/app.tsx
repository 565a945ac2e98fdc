import type { JSX } from "preact";
import * as messages from "../../../diagnostics/messages/studio.ts";
import { isConnected } from "../model/api.ts";
import { dialog, editorShare, isNarrow, type Panel, panel, shownPanel, stageShare } from "../model/layout.ts";
import { notice } from "../model/notices.ts";
import { player, program } from "../model/stage.ts";
import { Prose } from "../prose.tsx";
import { Code } from "./code.tsx";
import { Controls } from "./controls.tsx";
import { ExportDialog } from "./export.tsx";
import { Header } from "./header.tsx";
import { PixelBar } from "./pixel-bar.tsx";
import { Ray } from "./ray.tsx";
import { ShortcutsDialog } from "./shortcuts.tsx";
import { Stage } from "./stage.tsx";
import { Values } from "./values.tsx";
import { Splitter, Tabs, Tool } from "./widgets.tsx";

const PANELS: Readonly<Record<Panel, string>> = { code: "Code", ray: "Ray", values: "Values", controls: "Controls" };

function Panels(): JSX.Element {
  const chosen = shownPanel.value;
  const count = program.value ? player.parameters.length : 0;
  const choices = (Object.keys(PANELS) as Panel[])
    .filter((value) => value !== "code" || isNarrow.value)
    .map((value) => ({
      value,
      label: [
        PANELS[value],
        value === "controls" && count > 0 && (
          <span key="count" class="count">
            {count}
          </span>
        ),
      ],
    }));
  return (
    <section class="panels" aria-label="Inspector and controls">
      <div class="bar">
        <Tabs
          label="Panel"
          choices={choices}
          chosen={chosen}
          onChoose={(value) => {
            panel.value = value;
          }}
        />
        {(chosen === "ray" || chosen === "values") && <PixelBar />}
      </div>
      {chosen !== "code" && (
        <div class="panel" role="tabpanel" aria-label={PANELS[chosen]}>
          {chosen === "ray" ? <Ray /> : chosen === "values" ? <Values /> : <Controls />}
        </div>
      )}
    </section>
  );
}

const Notice = (): JSX.Element => (
  <div class="notices" role="status">
    {!isConnected.value && <p class="notice error">{messages.stopped()}</p>}
    {notice.value && (isConnected.value || notice.value.text !== messages.stopped()) && (
      <p class={`notice ${notice.value.isError ? "error" : ""}`}>
        <span>
          <Prose text={notice.value.text} />
        </span>
        {notice.value.isError && (
          <Tool
            icon="close"
            label="Dismiss"
            onClick={() => {
              notice.value = undefined;
            }}
          />
        )}
      </p>
    )}
  </div>
);

export const App = (): JSX.Element => (
  <>
    <Header />
    <main
      data-panel={shownPanel.value}
      style={{ "--editor": `${editorShare.value}%`, "--stage": `${stageShare.value}%` }}
    >
      <Code />
      <Splitter label="Width of the editor" share={editorShare} axis={0} />
      <Stage />
      <Splitter label="Height of the picture" share={stageShare} axis={1} />
      <Panels />
    </main>
    <Notice />
    {dialog.value === "export" && <ExportDialog />}
    {dialog.value === "shortcuts" && <ShortcutsDialog />}
  </>
);
