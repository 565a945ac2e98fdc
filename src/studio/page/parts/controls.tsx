/** Controls for the parameters and uniforms. */
import type { JSX } from "preact";
import { hexOf } from "../../../inspect/report.ts";
import { isViewParameter } from "../../../inspect/views.ts";
import type { ProgramParameter } from "../../../ir/program.ts";
import { type ScalarKind, scalarKindsOf } from "../../../ir/types.ts";
import { player, program, setParameter, shown, values } from "../model/stage.ts";
import { Camera } from "./camera.tsx";
import { NumberEntry, Segments, Slider, Tool } from "./widgets.tsx";

const AXES = ["x", "y", "z"].map((label, value) => ({ label, value }));
/** More components than a vector has get fields alone. */
const MOST_SLIDERS = 4;
const MOST_FIELDS = 64;

const short = (value: number): number => Number(value.toPrecision(4));

/** A parameter that states no range gets one around its initial value. Its field takes any number. */
function rangeOf(
  { min, max, step, initial }: ProgramParameter,
  i: number,
  isWhole: boolean,
): Record<"min" | "max" | "step", number> {
  const reach = Math.max(2 * Math.max(...initial.map(Math.abs)), isWhole ? 10 : 0) || 1;
  const low = min?.[i] ?? min?.[0] ?? (initial[i] < 0 || (initial.length > 1 && !isWhole) ? -reach : 0);
  const high = max?.[i] ?? max?.[0] ?? reach;
  return { min: low, max: high, step: step ?? (isWhole ? 1 : 10 ** Math.floor(Math.log10((high - low || 1) / 100))) };
}

interface InputProps {
  parameter: ProgramParameter;
  value: readonly number[];
}

function ColorInput({ parameter: { name }, value }: InputProps): JSX.Element {
  // The picker has no alpha.
  const alpha = value.length > 3 ? hexOf([value[3]]).slice(1) : "";
  return (
    <div class="component">
      <input
        type="color"
        aria-label={name}
        value={hexOf(value)}
        onInput={({ currentTarget }) => setParameter(name, currentTarget.value + alpha)}
      />
      <code>{hexOf(value)}</code>
    </div>
  );
}

function ComponentInput({
  parameter,
  value,
  index,
  kind,
}: InputProps & { index: number; kind: ScalarKind }): JSX.Element {
  const { name } = parameter;
  const label = value.length === 1 ? name : `${name}[${index}]`;
  const part = value[index];
  const set = (to: number): void => setParameter(name, value.with(index, to));
  if (kind === "bool")
    return <input type="checkbox" aria-label={label} checked={part !== 0} onChange={() => set(Number(part === 0))} />;
  return (
    <>
      {value.length <= MOST_SLIDERS && (
        <Slider label={label} value={part} {...rangeOf(parameter, index, kind !== "float")} onSlide={set} />
      )}
      <NumberEntry label={`Value of ${label}`} value={`${kind === "float" ? short(part) : part}`} onEnter={set} />
    </>
  );
}

function Inputs({ parameter, value }: InputProps): JSX.Element {
  const { name, type, isColor } = parameter;
  if (name === "slice_axis")
    return <Segments label={name} choices={AXES} chosen={value[0]} onChoose={(axis) => setParameter(name, axis)} />;
  if (isColor) return <ColorInput parameter={parameter} value={value} />;
  const kinds = scalarKindsOf(type).slice(0, MOST_FIELDS);
  return (
    <div class={value.length > MOST_SLIDERS ? "fields" : undefined}>
      {kinds.map((kind, index) => (
        <div key={index} class="component">
          <ComponentInput parameter={parameter} value={value} index={index} kind={kind} />
        </div>
      ))}
    </div>
  );
}

function Parameter({ parameter }: { parameter: ProgramParameter }): JSX.Element {
  const { name, initial } = parameter;
  const value = values.value.get(name) ?? initial;
  return (
    <li>
      <code title={name}>{name}</code>
      <Inputs parameter={parameter} value={value} />
      <Tool
        icon="reset"
        label={`Reset ${name}`}
        disabled={`${value}` === `${initial}`}
        onClick={() => setParameter(name, initial)}
      />
    </li>
  );
}

export function Controls(): JSX.Element {
  const parameters = program.value ? player.parameters : [];
  const ofViewFirst = parameters.toSorted((a, b) => Number(isViewParameter(b.name)) - Number(isViewParameter(a.name)));
  const example =
    shown.value?.recipe.kind === "scene"
      ? 'param("size", 1, { min: 0, max: 2 })'
      : "#iUniform float size = 1.0 in { 0.0, 2.0 }";
  return (
    <div class="controls">
      <section>
        <h2>Parameters</h2>
        <ul>
          {ofViewFirst.map((parameter) => (
            <Parameter key={parameter.name} parameter={parameter} />
          ))}
        </ul>
        {parameters.length === 0 && [
          <p key="how" class="aside">
            Declare one in the code, and it gets a control here.
          </p>,
          <pre key="example">{example}</pre>,
        ]}
      </section>
      <Camera />
    </div>
  );
}
