import { figures } from "../../../diagnostics/messages/inspect.ts";
import type { Line, LineValue } from "../../../inspect/report.ts";
import type { Remark } from "./remarks.ts";

const MOST_NAMES = 3;

export const valueText = ({ type, value }: LineValue): string =>
  type === "bool" ? `${value[0] === 1}` : figures(value);

function captionOf(each: LineValue): string {
  if (each.name === "if") return valueText(each);
  return `${each.name === "return" ? "→" : `${each.name} =`} ${valueText(each)}`;
}

/** A line of the chosen march shows what it gave in the chosen step. Any other shows what it first gave outside one. */
export function remarksOf({ line, values }: Line, march: number, step: number): Remark[] {
  const inStep = values.filter((value) => value.march === march && value.step === step);
  const isInMarch = values.some((value) => value.march === march);
  const chosen = isInMarch ? inStep : values.filter((value) => value.march === undefined);
  const firsts = [...new Set(chosen.map(({ name }) => name))].flatMap(
    (name) => chosen.find((value) => value.name === name) ?? [],
  );
  const text = firsts.slice(0, MOST_NAMES).map(captionOf).join("  ");
  return text ? [{ line, text, kind: inStep.length > 0 ? "step" : "value" }] : [];
}
