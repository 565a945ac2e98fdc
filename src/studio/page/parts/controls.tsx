/** Controls for the parameters and uniforms, and the camera as code. */
import type { JSX } from "preact";
import * as messages from "../../../diagnostics/messages/studio.ts";
import { hexOf } from "../../../inspect/report.ts";
import { isViewParameter } from "../../../inspect/views.ts";
import type { ProgramParameter } from "../../../ir/program.ts";
import { scalarKindsOf } from "../../../ir/types.ts";
import { gap } from "../../../ir/vec3.ts";
import type { Pose } from "../../../scene/picture/lens.ts";
import { announce, complain } from "../model/notices.ts";
import { camera, player, program, setParameter, shown, values } from "../model/stage.ts";
import { Icon } from "./icons.tsx";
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

function Inputs({ parameter, value }: { parameter: ProgramParameter; value: readonly number[] }): JSX.Element {
  const { name, type, isColor } = parameter;
  const set = (to: readonly number[] | number): void => setParameter(name, to);
  if (name === "slice_axis") return <Segments label={name} choices={AXES} chosen={value[0]} onChoose={set} />;
  if (isColor) {
    const pick = (hex: string): void => setParameter(name, hex + (value.length > 3 ? hexOf([value[3]]).slice(1) : ""));
    return (
      <div class="component">
        <input
          type="color"
          aria-label={name}
          value={hexOf(value)}
          onInput={({ currentTarget }) => pick(currentTarget.value)}
        />
        <code>{hexOf(value)}</code>
      </div>
    );
  }
  const components = scalarKindsOf(type)
    .slice(0, MOST_FIELDS)
    .map((kind, i) => {
      const label = value.length === 1 ? name : `${name}[${i}]`;
      const setOne = (to: number): void => set(value.with(i, to));
      return (
        <div key={label} class="component">
          {kind === "bool" ? (
            <input
              type="checkbox"
              aria-label={label}
              checked={value[i] !== 0}
              onChange={({ currentTarget }) => setOne(Number(currentTarget.checked))}
            />
          ) : (
            <>
              {value.length <= MOST_SLIDERS && (
                <Slider label={label} value={value[i]} {...rangeOf(parameter, i, kind !== "float")} onSlide={setOne} />
              )}
              <NumberEntry
                label={`Value of ${label}`}
                value={`${kind === "float" ? short(value[i]) : value[i]}`}
                onEnter={setOne}
              />
            </>
          )}
        </div>
      );
    });
  return <div class={value.length > MOST_SLIDERS ? "fields" : undefined}>{components}</div>;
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

function codeOf({ position, target, fov }: Pose, isScene: boolean): string {
  const digits = Math.max(2, 2 - Math.floor(Math.log10(gap(position, target) || 1)));
  const [from, to] = [position, target].map((point) => point.map((at) => Number(at.toFixed(digits))).join(", "));
  return isScene
    ? `position: [${from}],\ntarget: [${to}],\nfov: ${short(fov)},`
    : `vec3 eye = vec3(${from});\nvec3 target = vec3(${to});`;
}

function Camera(): JSX.Element | null {
  if (!camera.value) return null;
  const code = codeOf(camera.value, shown.value?.recipe.kind === "scene");
  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(code).then(() => announce(messages.copied()), complain);
  return (
    <section class="camera">
      <h2>Camera</h2>
      <pre>{code}</pre>
      <div>
        <button type="button" class="button" onClick={copy}>
          <Icon name="copy" />
          Copy as code
        </button>
        <button type="button" class="button" onClick={() => player.resetCamera()}>
          <Icon name="reset" />
          Reset
        </button>
      </div>
      <p class="aside">Drag the picture to orbit, with Shift to pan. Scroll or pinch to zoom.</p>
    </section>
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
