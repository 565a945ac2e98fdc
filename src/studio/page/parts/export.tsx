import { signal, useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import * as messages from "../../../diagnostics/messages/studio.ts";
import { MESH_FORMATS } from "../../../mesh/formats/encode.ts";
import { MESH_LIMITS } from "../../../mesh/limits.ts";
import { MESH_DEFAULTS } from "../../../mesh/options.ts";
import { fileNameOf } from "../../../render/decode.ts";
import { EXPORTS, type Fields } from "../export/exports.ts";
import { messageOf } from "../model/notices.ts";
import { project } from "../model/session.ts";
import { functionName, isPlaying, program, setPlaying, shown } from "../model/stage.ts";
import { Prose } from "../prose.tsx";
import { Dialog, Segments } from "./widgets.tsx";

type Kind = keyof typeof EXPORTS;

const KINDS = [
  { value: "still", label: "Picture" },
  { value: "video", label: "Video" },
  { value: "mesh", label: "Mesh" },
] as const;
const SIZES = ["640x360", "1280x720", "1920x1080", "1080x1080", "1080x1920"];
/** The whole video is held in memory. */
const LONGEST_SECONDS = 600;

const kind = signal<Kind>("still");

const Field = ({ label, children }: { label: string; children: ComponentChildren }): JSX.Element => (
  // biome-ignore lint/a11y/noLabelWithoutControl: its child is the control
  <label class="field">
    <span>{label}</span>
    {children}
  </label>
);

const Menu = ({
  label,
  name,
  options,
  initial,
}: {
  label: string;
  name: string;
  options: readonly (readonly [string, string])[];
  initial: string;
}): JSX.Element => (
  <Field label={label}>
    <select name={name}>
      {options.map(([value, text]) => (
        <option key={value} value={value} selected={value === initial}>
          {text}
        </option>
      ))}
    </select>
  </Field>
);

const SIZE_OPTIONS = SIZES.map((size) => [size, size.replace("x", " × ")] as const);

const Samples = (): JSX.Element => (
  <Field label="Samples per pixel">
    <input name="samples" type="number" min={1} max={256} required defaultValue={`${program.value?.samples ?? 1}`} />
  </Field>
);

function StillFields(): JSX.Element {
  const isAsShown = useSignal(false);
  return (
    <div
      class="group"
      onInput={({ currentTarget }) => {
        isAsShown.value = currentTarget.querySelector("select")?.value === "";
      }}
    >
      <Menu label="Size" name="size" options={[["", "As shown"], ...SIZE_OPTIONS]} initial="1920x1080" />
      {!isAsShown.value && <Samples />}
      <p class="aside">A PNG of this moment, with the view, the parameters and the camera as they are.</p>
    </div>
  );
}

const VideoFields = (): JSX.Element => (
  <div class="group">
    <Menu label="Size" name="size" options={SIZE_OPTIONS} initial="1280x720" />
    <Menu
      label="Frames a second"
      name="fps"
      options={["24", "30", "60"].map((rate) => [rate, rate] as const)}
      initial="30"
    />
    <Field label="Start, in seconds">
      <input name="start" type="number" step="any" required defaultValue="0" />
    </Field>
    <Field label="Length, in seconds">
      <input name="duration" type="number" step="any" min={0.01} max={LONGEST_SECONDS} required defaultValue="5" />
    </Field>
    <Samples />
    <p class="aside">Every frame is drawn in full, however long it takes.</p>
  </div>
);

const MeshFields = (): JSX.Element => (
  <div class="group">
    <Menu
      label="Format"
      name="format"
      options={Object.keys(MESH_FORMATS).map((format) => [format, format.toUpperCase()] as const)}
      initial="glb"
    />
    <Field label="Resolution">
      <input
        name="resolution"
        type="number"
        min={2}
        max={MESH_LIMITS.resolution}
        required
        defaultValue={`${MESH_DEFAULTS.resolution}`}
      />
    </Field>
    <Field label="Bounds">
      <input name="bounds" type="text" placeholder="automatic, or x0,y0,z0,x1,y1,z1" />
    </Field>
    {shown.value?.recipe.kind === "shader" && (
      <Field label="Function">
        <input name="function" type="text" placeholder="automatic" defaultValue={functionName.value} />
      </Field>
    )}
    <p class="aside">A closed model of this moment. The resolution is the number of cells on its longest side.</p>
  </div>
);

const FIELDS: Readonly<Record<Kind, () => JSX.Element>> = { still: StillFields, video: VideoFields, mesh: MeshFields };

function download(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function ExportDialog(): JSX.Element {
  const progress = useSignal<number>();
  const outcome = useSignal<{ text: string; isError?: boolean }>();
  const job = useRef<AbortController>(undefined);
  const stop = (): void => {
    job.current?.abort();
    progress.value = undefined;
  };
  // The moment holds still while the dialog is open, and the device is free for the export.
  useEffect(() => {
    const wasPlaying = isPlaying.value;
    setPlaying(false);
    return () => {
      stop();
      setPlaying(wasPlaying);
    };
  }, []);

  async function run(fields: Fields): Promise<void> {
    job.current = new AbortController();
    const { signal } = job.current;
    const onProgress = (fraction: number): void => {
      if (!signal.aborted) progress.value = fraction;
    };
    outcome.value = undefined;
    onProgress(0);
    try {
      const { content, extension, facts } = await EXPORTS[kind.value](fields, { signal, onProgress });
      signal.throwIfAborted();
      const name = `${fileNameOf(project.value?.id ?? "").replace(/\.\w+$/, "")}.${extension}`;
      download(content, name);
      outcome.value = { text: messages.exported(name, facts) };
    } catch (error) {
      if (!signal.aborted) outcome.value = { text: messageOf(error), isError: true };
    }
    if (!signal.aborted) stop();
  }

  const isBusy = progress.value !== undefined;
  const Chosen = FIELDS[kind.value];
  return (
    <Dialog title="Export">
      <form
        onSubmit={(event) => {
          event.preventDefault();
          // The fields are about to be disabled, and the focus would be lost with them.
          event.submitter?.focus();
          if (isBusy) stop();
          else run(Object.fromEntries(new FormData(event.currentTarget)) as Fields);
        }}
      >
        <fieldset disabled={isBusy}>
          <Segments<Kind>
            label="What to export"
            choices={KINDS}
            chosen={kind.value}
            onChoose={(value) => {
              kind.value = value;
              outcome.value = undefined;
            }}
          />
          <Chosen />
        </fieldset>
        <p class={outcome.value?.isError ? "failure" : "success"} role="status">
          {outcome.value && <Prose text={outcome.value.text} />}
        </p>
        <footer>
          {isBusy && <progress aria-label="Progress" value={progress.value} />}
          <button type="submit" class={isBusy ? "button" : "button primary"}>
            {isBusy ? "Stop" : "Export"}
          </button>
        </footer>
      </form>
    </Dialog>
  );
}
