/** An inspection as text for a terminal. */
import * as messages from "../diagnostics/messages/inspect.ts";
import {
  type Diagnosis,
  hexOf,
  type Inspection,
  type Line,
  type LineValue,
  type Location,
  type March,
} from "./report.ts";

export interface TextOptions {
  /** The index of a march whose every step is listed. Otherwise the first march shows its first and last few. */
  readonly march?: number;
  /** Lines whose values are listed, as `12` or `common.glsl:12`. */
  readonly lines?: readonly string[];
}

const STEPS_AT_EACH_END = 8;
const MOST_MARCHES = 12;

const { figure, figures } = messages;

const placeOf = ({ file, line, column, code }: Location): string => `${file}:${line}:${column}  ${code}`;

function table(rows: readonly (readonly string[])[]): string[] {
  const widths = rows[0].map((_, i) => rows.reduce((most, row) => Math.max(most, row[i]?.length ?? 0), 0));
  return rows.map((row) => `  ${row.map((cell, i) => cell.padEnd(widths[i])).join("  ")}`.trimEnd());
}

function stepsOf({ steps }: March, isWhole: boolean): string[] {
  const rows = steps.map(({ t, distance, position }, i) => [
    `${i + 1}`,
    figure(t),
    figure(distance),
    figures(position),
  ]);
  const hidden = rows.length - 2 * STEPS_AT_EACH_END;
  if (!isWhole && hidden > 2) rows.splice(STEPS_AT_EACH_END, hidden, ["…"]);
  return table([["step", "t", "distance", "position"], ...rows]);
}

function marchOf(march: March, index: number, chosen: number | undefined): string[] {
  const { kind, end, location, origin, direction } = march;
  const facts = [
    ["from", `${figures(origin)}${direction ? ` towards ${figures(direction)}` : ""}`],
    ...(location || march.function ? [["field", location ? placeOf(location) : `${march.function}()`]] : []),
    ...(end.location ? [["ended by", placeOf(end.location)]] : []),
  ];
  const listed = index === (chosen ?? 0) ? ["", ...stepsOf(march, chosen !== undefined)] : [];
  return [`${index + 1}. ${messages.MARCH_NAMES[kind]} ${end.text}`, ...table(facts), ...listed];
}

const diagnosisOf = ({ severity, message, location }: Diagnosis): string[] => [
  `${severity}: ${message}`,
  ...(location ? [`  at ${placeOf(location)}`] : []),
];

function valueRowOf({ name, type, value, turns, march, step }: LineValue): string[] {
  return [
    ...[march, step].map((index) => (index === undefined ? "" : `${index + 1}`)),
    turns.join("."),
    `${name} = ${type === "bool" ? value[0] === 1 : figures(value)}`,
  ];
}

function valuesOf(lines: readonly Line[], wanted: string): string[][] {
  const matching = lines.filter(({ file, line }) => wanted === `${line}` || `/${file}:${line}`.endsWith(`/${wanted}`));
  if (matching.length === 0) return [[messages.lineDidNotRun(wanted)]];
  return matching.map(({ file, line, count, values }) => [
    `${file}:${line}`,
    ...table([["march", "step", "turns", "value"], ...values.map(valueRowOf)]),
    ...(count > values.length ? [`  ${messages.moreValues(count - values.length)}`] : []),
  ]);
}

export function inspectionToText(inspection: Inspection, { march, lines = [] }: TextOptions = {}): string {
  const { pixel, size, time, color, pass, marches, diagnoses } = inspection;
  const heading = [`${messages.pixelHeading(...pixel, ...size, time)}: ${hexOf(color)} ${figures(color)}`];
  if (pass.color !== color) heading.push(`${pass.name}: ${figures(pass.color)}`);
  const shown = marches.flatMap((each, i) => (i < MOST_MARCHES || i === march ? [marchOf(each, i, march)] : []));
  const paragraphs = [
    heading,
    ...shown,
    ...(shown.length < marches.length ? [[messages.moreValues(marches.length - shown.length)]] : []),
    ...diagnoses.map(diagnosisOf),
    ...lines.flatMap((wanted) => valuesOf(inspection.lines, wanted)),
  ];
  // A terminal would act on control characters, and these come from the user's file.
  return `${paragraphs.map((rows) => rows.map((row) => row.replace(/\p{Cc}/gu, " ")).join("\n")).join("\n\n")}\n`;
}
