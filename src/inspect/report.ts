/** What the inspector says of a pixel. It is all plain data, so that it can leave a worker or become JSON. */
import type { EndReason } from "../analysis/endings.ts";
import { positionAt, type Span, useSiteOf } from "../diagnostics/span.ts";
import type { Vec3 } from "../ir/vec3.ts";

export interface Location {
  readonly file: string;
  /** From 1, as is the column. */
  readonly line: number;
  readonly column: number;
  /** The code that stands there. */
  readonly code: string;
}

export interface MarchStep {
  readonly position: Vec3;
  /** The field's value at the position, before the shader scales it. */
  readonly distance: number;
  /** How far the position is along the ray from its origin. */
  readonly t: number;
}

export interface March {
  readonly kind: "view" | "shadow" | "reflection" | "refraction" | "other";
  /** The index of the march at whose end this one starts. */
  readonly parent?: number;
  /** The distance function, unless the field is written out in the loop. */
  readonly function?: string;
  /** Where the distance is computed. */
  readonly location?: Location;
  readonly origin: Vec3;
  /** A unit vector. A march that never moved may have none. */
  readonly direction?: Vec3;
  readonly steps: readonly MarchStep[];
  readonly end: {
    readonly reason: EndReason;
    readonly text: string;
    /** The test that ended it. */
    readonly location?: Location;
  };
}

export interface Diagnosis {
  readonly kind:
    | "nan"
    | "infinity"
    | "out-of-steps"
    | "no-far-limit"
    | "camera-inside"
    | "overstep"
    | "not-marched"
    | "no-march";
  /** A warning spoils this pixel. A note does not. */
  readonly severity: "warning" | "note";
  readonly message: string;
  readonly location?: Location;
  /** The index of the march that it is about. */
  readonly march?: number;
  /** For an overstep: the share of the distance that it is safe to step by. */
  readonly safeFactor?: number;
}

export interface LineValue {
  /** What was set, such as `p.xz`; or `return`, or `if`. */
  readonly name: string;
  readonly type: string;
  /** Its components. A bool is 0 or 1. */
  readonly value: readonly number[];
  /** The turn that each running loop was in, from the outermost, counted from 0. */
  readonly turns: readonly number[];
  /** The indices of the march and the step that it was computed in. */
  readonly march?: number;
  readonly step?: number;
}

export interface Line {
  readonly file: string;
  readonly line: number;
  /** How many values the line took. `values` holds the first of them, up to a limit. */
  readonly count: number;
  readonly values: readonly LineValue[];
}

export interface Inspection {
  /** From the top left. */
  readonly pixel: readonly [number, number];
  readonly size: readonly [number, number];
  readonly time: number;
  /** What the image pass wrote at the pixel's centre, unclamped. */
  readonly color: readonly number[];
  /** The pass that the marches and lines are from, and what it wrote. */
  readonly pass: { readonly name: string; readonly color: readonly number[] };
  readonly marches: readonly March[];
  readonly diagnoses: readonly Diagnosis[];
  readonly lines: readonly Line[];
}

const LONGEST_CODE = 80;

/** Code that a macro produced is located where the macro was used. */
export function locationOf(span: Span | undefined): Location | undefined {
  if (!span) return undefined;
  const { file, start, end } = useSiteOf(span);
  const [firstLine] = file.text.slice(start, end).split(/[\r\n]/, 1);
  const code = firstLine.length > LONGEST_CODE ? `${firstLine.slice(0, LONGEST_CODE - 1)}…` : firstLine;
  return { file: file.name, ...positionAt(file, start), code };
}

/** The colour as an 8-bit picture holds it, in CSS's spelling. */
export function hexOf(color: readonly number[]): string {
  const bytes = Uint8ClampedArray.from(color.slice(0, 3), (channel) => Math.fround(255 * channel));
  return `#${Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

/** JSON has no NaN or infinity, so those are written as the strings "NaN", "Infinity" and "-Infinity". */
export const inspectionToJson = (inspection: Inspection): string =>
  JSON.stringify(inspection, (_, value) =>
    typeof value === "number" && !Number.isFinite(value) ? String(value) : value,
  );
