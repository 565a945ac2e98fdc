/** What the export dialog asks, for each kind of file. */
import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { MESH_FORMATS } from "../../../mesh/formats/encode.ts";
import { MESH_LIMITS } from "../../../mesh/limits.ts";
import { MESH_DEFAULTS } from "../../../mesh/options.ts";
import { functionName, program, shown } from "../model/stage.ts";

const SIZES = ["640x360", "1280x720", "1920x1080", "1080x1080", "1080x1920"];
/** The whole video is held in memory. */
const LONGEST_SECONDS = 600;

const Field = ({ label, children }: { label: string; children: ComponentChildren }): JSX.Element => (
  // biome-ignore lint/a11y/noLabelWithoutControl: its child is the control
  <label class="field">
    <span>{label}</span>
    {children}
  </label>
);

interface MenuProps {
  label: string;
  name: string;
  options: readonly (readonly [value: string, text: string])[];
  initial: string;
}

const Menu = ({ label, name, options, initial }: MenuProps): JSX.Element => (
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

export function StillFields(): JSX.Element {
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

export const VideoFields = (): JSX.Element => (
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

export const MeshFields = (): JSX.Element => (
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
