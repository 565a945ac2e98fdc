/** Every value that one line took in the inspected pixel. */
import type { JSX } from "preact";
import { lineDidNotRun, MARCH_NAMES, moreValues } from "../../../diagnostics/messages/inspect.ts";
import * as messages from "../../../diagnostics/messages/studio.ts";
import type { LineValue } from "../../../inspect/report.ts";
import { moveCursor } from "../editor/editor.ts";
import { valueText } from "../editor/values.ts";
import { chooseMarch, marchIndex, report, step } from "../model/inspection.ts";
import { cursorLine, sheet } from "../model/sheets.ts";
import { shown } from "../model/stage.ts";
import { Invitation } from "./invitation.tsx";

function Row({ value }: { value: LineValue }): JSX.Element {
  const { march, step: at = 0 } = value;
  const kind = march === undefined ? undefined : report.value?.inspection.marches[march]?.kind;
  return (
    <tr class={march === marchIndex.value && at === step.value ? "chosen" : undefined}>
      <td>{value.turns.join(" › ")}</td>
      <td>
        {march !== undefined && kind && (
          <button type="button" class="link" tabIndex={-1} onClick={() => chooseMarch(march, at)}>
            {MARCH_NAMES[kind]}, step {at + 1}
          </button>
        )}
      </td>
      <td>{value.name}</td>
      <td class={value.value.every(Number.isFinite) ? undefined : "faulty"}>{valueText(value)}</td>
    </tr>
  );
}

export function Values(): JSX.Element {
  if (shown.value?.recipe.kind === "scene") return <p class="aside">{messages.sceneHasNoLines()}</p>;
  if (!report.value)
    return <Invitation>Then put the cursor on a line, and see what it gave in every turn of its loops.</Invitation>;
  const lines = report.value.inspection.lines.filter(({ file }) => file === sheet.value?.name);
  const chosen = lines.find(({ line }) => line === cursorLine.value);
  const code = sheet.value?.text.split("\n") ?? [];
  return (
    <div class="values">
      <select
        aria-label="Line"
        value={chosen?.line ?? ""}
        onChange={({ currentTarget }) => moveCursor({ line: Number(currentTarget.value) || 1 })}
      >
        {!chosen && <option value="">Choose a line that ran</option>}
        {lines.map(({ line }) => (
          <option key={line} value={line}>{`${line}: ${code[line - 1]?.trim().slice(0, 100)}`}</option>
        ))}
      </select>
      {chosen ? (
        <table>
          <thead>
            <tr>
              {["Loop turn", "March", "Name", "Value"].map((title) => (
                <th key={title}>{title}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {chosen.values.map((value, i) => (
              <Row key={i} value={value} />
            ))}
          </tbody>
        </table>
      ) : (
        <p class="aside">{lineDidNotRun(`${cursorLine.value}`)}</p>
      )}
      {chosen && chosen.count > chosen.values.length && (
        <p class="aside">{moreValues(chosen.count - chosen.values.length)}</p>
      )}
    </div>
  );
}
