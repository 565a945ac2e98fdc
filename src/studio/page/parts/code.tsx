import type { JSX } from "preact";
import { MOST_ERRORS } from "../../../diagnostics/errors.ts";
import * as messages from "../../../diagnostics/messages/studio.ts";
import type { ProjectFile } from "../../protocol.ts";
import { editor } from "../editor/editor.ts";
import { conflicts, editedFiles } from "../model/files.ts";
import { discard, isLive, overwrite, problems, save } from "../model/session.ts";
import { chosenSheet, sheet, sheets } from "../model/sheets.ts";
import { Prose } from "../prose.tsx";
import { Icon } from "./icons.tsx";
import { holding, PlaceLink, Tabs } from "./widgets.tsx";

function Files(): JSX.Element {
  const choices = sheets.value.map(({ name, title, isEdited }) => {
    const isFaulty = problems.value.some(({ severity, at }) => severity === "error" && at?.file === name);
    const label = (
      <span class={isFaulty ? "faulty" : undefined}>
        {title}
        {isEdited && <span class="dot" role="img" aria-label="unsaved" />}
      </span>
    );
    return { value: name, label, hint: name };
  });
  return (
    <div class="bar">
      <Tabs
        label="Files"
        choices={choices}
        chosen={sheet.value?.name}
        onChoose={(name) => {
          chosenSheet.value = name;
        }}
      />
      <label class="switch" title="Update the picture as you type, before you save">
        <input
          type="checkbox"
          checked={isLive.value}
          onChange={({ currentTarget }) => {
            isLive.value = currentTarget.checked;
          }}
        />
        Live
      </label>
      <button type="button" class={editedFiles.value.length > 0 ? "button primary" : "button quiet"} onClick={save}>
        {editedFiles.value.length > 0 ? "Save" : "Saved"}
      </button>
    </div>
  );
}

const Conflict = ({ file }: { file: ProjectFile }): JSX.Element => (
  <div class="conflict" role="alert">
    <p>{(file.version ? messages.changedOnDisk : messages.goneFromDisk)(file.name)}</p>
    <button type="button" class="button" onClick={() => discard(file)}>
      {file.version ? "Load theirs" : "Discard mine"}
    </button>
    <button type="button" class="button" onClick={() => overwrite(file)}>
      Save mine
    </button>
  </div>
);

const Problems = (): JSX.Element => (
  <ul class="problems" aria-label="Problems" aria-live="polite">
    {problems.value.map(({ severity, message, at }) => (
      <li key={`${at?.line} ${at?.column} ${message}`} class={severity}>
        <Icon name="alert" />
        <p>
          <span class="unseen">{severity}: </span>
          <Prose text={message} /> {at && <PlaceLink place={at} />}
        </p>
      </li>
    ))}
  </ul>
);

export const Code = (): JSX.Element => (
  <section class="code" aria-label="Code">
    <Files />
    {conflicts.value.map((file) => (
      <Conflict key={file.path} file={file} />
    ))}
    <div class="editor" ref={holding(editor.dom)} />
    <p id="editor-hint" hidden>
      Press Escape and then Tab to leave the editor.
    </p>
    {problems.value.length > 1 && <p class="tally">{messages.tally(problems.value.length, MOST_ERRORS)}</p>}
    <Problems />
  </section>
);
