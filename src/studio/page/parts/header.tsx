import type { JSX } from "preact";
import { dialog } from "../model/layout.ts";
import { listings, open, project } from "../model/session.ts";
import { shown } from "../model/stage.ts";
import { Icon } from "./icons.tsx";
import { Tool } from "./widgets.tsx";

function Examples(): JSX.Element {
  const all = listings.value;
  const index = all.findIndex(({ id }) => id === project.value?.id);
  const stepBy = (stride: number): void => open(all[(index + stride + all.length) % all.length].id);
  return (
    <nav aria-label="Examples">
      <select
        aria-label="Example"
        value={project.value?.id}
        onChange={({ currentTarget }) => open(currentTarget.value)}
      >
        {[...new Set(all.map(({ group }) => group))].map((group) => (
          <optgroup key={group} label={group}>
            {all
              .filter((listing) => listing.group === group)
              .map(({ id, title }) => (
                <option key={id} value={id}>
                  {title}
                </option>
              ))}
          </optgroup>
        ))}
      </select>
      <Tool icon="previous" label="Previous example" onClick={() => stepBy(-1)} />
      <Tool icon="next" label="Next example" onClick={() => stepBy(1)} />
    </nav>
  );
}

export const Header = (): JSX.Element => (
  <header>
    <h1>
      <img src="icon.svg" alt="" width={26} height={26} />
      <span>Marchlight</span>
    </h1>
    {listings.value.length > 1 ? <Examples /> : <p class="project">{project.value?.title}</p>}
    <div class="actions">
      <Tool
        icon="keys"
        label="Keyboard shortcuts"
        onClick={() => {
          dialog.value = "shortcuts";
        }}
      />
      <button
        type="button"
        class="button"
        disabled={!shown.value}
        onClick={() => {
          dialog.value = "export";
        }}
      >
        <Icon name="download" />
        Export
      </button>
    </div>
  </header>
);
