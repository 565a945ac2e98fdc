import { signal, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import * as messages from "../../../diagnostics/messages/studio.ts";
import { fileNameOf } from "../../../render/decode.ts";
import { EXPORTS, type Fields } from "../export/exports.ts";
import { messageOf } from "../model/notices.ts";
import { project } from "../model/session.ts";
import { isPlaying, setPlaying } from "../model/stage.ts";
import { Prose } from "../prose.tsx";
import { MeshFields, StillFields, VideoFields } from "./export-fields.tsx";
import { Dialog, Segments } from "./widgets.tsx";

type Kind = keyof typeof EXPORTS;

const KINDS = [
  { value: "still", label: "Picture" },
  { value: "video", label: "Video" },
  { value: "mesh", label: "Mesh" },
] as const;

const kind = signal<Kind>("still");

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
