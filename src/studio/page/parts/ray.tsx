/** The inspector's main panel: a march on a slice of the field, and what there is to say about it. */
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { figure, figures, MARCH_NAMES } from "../../../diagnostics/messages/inspect.ts";
import { inPageTerms } from "../../../diagnostics/messages/studio.ts";
import { CHART_HEIGHT } from "../../../inspect/diagram/chart.ts";
import { diagramOf } from "../../../inspect/diagram/diagram.ts";
import type { Inspection, March } from "../../../inspect/report.ts";
import {
  aspect,
  chooseMarch,
  chosenStep,
  failure,
  isInspecting,
  march,
  marchIndex,
  report,
  step,
  zoom,
} from "../model/inspection.ts";
import { functionName, nameFunction, shown } from "../model/stage.ts";
import { Prose } from "../prose.tsx";
import { Icon } from "./icons.tsx";
import { Invitation } from "./invitation.tsx";
import { Entry, PlaceLink, Slider } from "./widgets.tsx";

/** The least height of the slice, in CSS pixels. */
const LEAST_HEIGHT = 120;
const BELOW_SLICE = CHART_HEIGHT + 12;
/** As powers of two. */
const MOST_ZOOM = 10;

function Diagram(): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const width = useSignal(0);
  useLayoutEffect(() => {
    const measure = (): void => {
      const { clientWidth, clientHeight } = box.current as HTMLElement;
      width.value = clientWidth;
      if (clientWidth > 0) aspect.value = Math.min(clientWidth / Math.max(clientHeight - BELOW_SLICE, LEAST_HEIGHT), 6);
    };
    const observer = new ResizeObserver(measure);
    observer.observe(box.current as HTMLElement);
    measure();
    return () => observer.disconnect();
  }, []);
  const { inspection, slice } = report.value ?? {};
  const options = { width: width.value, bare: true, step: chosenStep.value === undefined ? undefined : step.value };
  const svg = inspection && slice && width.value > 0 ? diagramOf(inspection, slice, options) : "";
  return <div class="diagram" ref={box} dangerouslySetInnerHTML={{ __html: svg }} />;
}

function Marching({ marches, march }: { marches: readonly March[]; march: March }): JSX.Element {
  const { steps, end, kind } = march;
  const { position, distance } = steps[step.value];
  return (
    <>
      {marches.length > 1 && (
        <select
          aria-label="March"
          value={marchIndex.value}
          onChange={({ currentTarget }) => chooseMarch(Number(currentTarget.value))}
        >
          {marches.map(({ kind, steps }, i) => (
            <option
              key={i}
              value={i}
            >{`${MARCH_NAMES[kind]} · ${i + 1} of ${marches.length} · ${steps.length} step${steps.length === 1 ? "" : "s"}`}</option>
          ))}
        </select>
      )}
      <p class={`ending ${end.reason}`} role="status">
        <b>{MARCH_NAMES[kind]}</b> {end.text}. {end.location && <PlaceLink place={end.location} />}
      </p>
      <div class="sliders">
        <span>Step</span>
        <Slider
          label="Step"
          text={`${step.value + 1}, distance ${figure(distance)}`}
          value={step.value + 1}
          min={1}
          max={steps.length}
          step={1}
          onSlide={(to) => chooseMarch(marchIndex.value, to - 1)}
        />
        <b>{step.value + 1}</b>
        <span>Zoom</span>
        <Slider
          label="Zoom"
          value={Math.log2(zoom.value)}
          min={0}
          max={MOST_ZOOM}
          step={0.5}
          onSlide={(to) => {
            zoom.value = 2 ** to;
          }}
        />
        <b>{Number(zoom.value.toFixed(zoom.value < 8 ? 1 : 0))}×</b>
      </div>
      <dl>
        <dt>Distance</dt>
        <dd>{figure(distance)}</dd>
        <dt>Position</dt>
        <dd>{figures(position)}</dd>
      </dl>
    </>
  );
}

const Diagnoses = ({ inspection }: { inspection: Inspection }): JSX.Element => (
  <ul class="diagnoses" aria-label="Diagnoses">
    {inspection.diagnoses.map(({ severity, message, location, march = marchIndex.value }) => (
      <li key={`${march} ${message}`} class={severity}>
        {severity === "warning" && <Icon name="alert" />}
        <p>
          <Prose text={inPageTerms(message)} /> {location && <PlaceLink place={location} />}{" "}
          {march !== marchIndex.value && (
            <button type="button" class="link" onClick={() => chooseMarch(march)}>
              Show that ray
            </button>
          )}
        </p>
      </li>
    ))}
  </ul>
);

export function Ray(): JSX.Element {
  const inspection = report.value?.inspection;
  const isEmpty = !inspection && !failure.value;
  const hasDiagram = isEmpty || march.value !== undefined;
  // The diagram's room is laid out before there is one, so that the first slice is cut to fit it.
  return (
    <div class={`rays ${hasDiagram ? "" : "bare"}`} aria-busy={isInspecting.value}>
      {hasDiagram && <Diagram />}
      {isEmpty ? (
        <Invitation>
          Its rays are replayed step by step, on a slice of the field, with the reason that each one ended.
        </Invitation>
      ) : (
        <div class="facts">
          {failure.value && (
            <p class="failure" role="alert">
              <Prose text={failure.value} />
            </p>
          )}
          {inspection && march.value && <Marching marches={inspection.marches} march={march.value} />}
          {inspection && <Diagnoses inspection={inspection} />}
          {shown.value?.recipe.kind === "shader" && (
            <div
              class="function"
              title="The distance function, such as map or map.y, if the wrong one or none was found"
            >
              <span>Function</span>
              <Entry
                label="Function"
                value={functionName.value}
                placeholder={march.value?.function ?? (march.value ? "in the loop" : "map")}
                onEnter={nameFunction}
              />
            </div>
          )}
        </div>
      )}
    </div>
  );
}
