/** One CodeMirror view, kept in step with the chosen sheet. Each sheet keeps its own history and scroll position. */
import { autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { bracketMatching, foldGutter, foldKeymap, indentOnInput, indentUnit } from "@codemirror/language";
import { type Diagnostic, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { type ChangeSpec, EditorState, type StateEffect, Transaction } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { computed, effect, untracked } from "@preact/signals";
import type { Problem } from "../../protocol.ts";
import { marchIndex, report, step } from "../model/inspection.ts";
import { isNarrow, panel } from "../model/layout.ts";
import { problems } from "../model/session.ts";
import { chosenSheet, cursorLine, type Place, type Sheet, sheet } from "../model/sheets.ts";
import { languageOf } from "./languages.ts";
import { remarkLayer } from "./remarks.ts";
import { theme } from "./theme.ts";
import { remarksOf } from "./values.ts";
import { wrapping } from "./wrapping.ts";

/** More than this would bury the code. The list under the editor has them all. */
const MOST_REMARKED_PROBLEMS = 5;

const [problemLayer, valueLayer] = [remarkLayer(), remarkLayer()];

const shared = [
  [lineNumbers(), foldGutter(), highlightActiveLine(), highlightActiveLineGutter(), highlightSpecialChars()],
  [history(), drawSelection(), indentOnInput(), bracketMatching(), closeBrackets(), highlightSelectionMatches()],
  [autocompletion({ icons: false }), EditorState.allowMultipleSelections.of(true), wrapping, theme],
  [problemLayer.extension, valueLayer.extension],
  keymap.of(
    [closeBracketsKeymap, defaultKeymap, searchKeymap, historyKeymap, foldKeymap, lintKeymap, indentWithTab].flat(),
  ),
  EditorView.updateListener.of(({ docChanged, state, transactions }) => {
    if (docChanged && !transactions.some((each) => each.annotation(Transaction.remote)))
      sheet.peek()?.write(state.doc.toString());
    cursorLine.value = state.doc.lineAt(state.selection.main.head).number;
  }),
];

export const editor = new EditorView();

const parked = new Map<string, { state: EditorState; scroll: StateEffect<unknown> }>();
let current: string | undefined;

function stateOf({ name, title, text }: Sheet): EditorState {
  const indent = /^(\t| {2,4})(?=\w)/m.exec(text)?.[1] ?? "  ";
  const label = EditorView.contentAttributes.of({
    "aria-label": `Code of ${title}`,
    "aria-describedby": "editor-hint",
  });
  return EditorState.create({ doc: text, extensions: [shared, languageOf(name), indentUnit.of(indent), label] });
}

/** Replaces only the stretch that differs, so that the cursor and the scroll position stay. */
function changeBetween(before: string, after: string): ChangeSpec {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head] === after[head]) head++;
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}

function display(next: Sheet): void {
  if (next.name !== current) {
    if (current) parked.set(current, { state: editor.state, scroll: editor.scrollSnapshot() });
    current = next.name;
    const known = parked.get(current);
    editor.setState(known?.state ?? stateOf(next));
    editor.dispatch({ effects: known?.scroll ?? EditorView.scrollIntoView(0, { yMargin: 20 }) });
  }
  const text = editor.state.doc.toString();
  // It goes into the history, so that undoing brings back what a change on disk replaced.
  const annotations = [Transaction.remote.of(true), isolateHistory.of("full")];
  if (text !== next.text) editor.dispatch({ changes: changeBetween(text, next.text), annotations });
}

function offsetOf({ line, column = 1 }: Omit<Place, "file">): number {
  const { doc } = editor.state;
  const { from, to } = doc.line(Math.min(line, doc.lines));
  return Math.min(from + column - 1, to);
}

function markOf({ severity, message }: Problem, at: NonNullable<Problem["at"]>): Diagnostic {
  const from = offsetOf(at);
  const end = at.length === undefined ? (editor.state.wordAt(from)?.to ?? from) : from + at.length;
  return { severity, message, from, to: Math.min(end, editor.state.doc.lineAt(from).to) };
}

export function moveCursor(place: Omit<Place, "file">): void {
  const anchor = offsetOf(place);
  editor.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
}

export function goTo(place: Place): void {
  chosenSheet.value = place.file;
  if (isNarrow.value) panel.value = "code";
  if (current !== place.file) return;
  // The editor may be hidden until the page has been drawn again.
  requestAnimationFrame(() => {
    moveCursor(place);
    editor.focus();
  });
}

const sheetName = computed(() => sheet.value?.name);

/** An effect on the editor. It first shows the right sheet, whichever order the effects run in. */
function onSheet(apply: (name: string) => void): void {
  effect(() => {
    if (sheetName.value === undefined) return;
    untracked(() => display(sheet.value as Sheet));
    apply(sheetName.value);
  });
}

sheet.subscribe((next) => next && display(next));
onSheet((name) => {
  const here = problems.value.flatMap((problem) => (problem.at?.file === name ? [{ ...problem, at: problem.at }] : []));
  const remarks = here.map(({ severity, message, at }) => ({ line: at.line, text: message, kind: severity }));
  const marks = setDiagnostics(
    editor.state,
    here.map((problem) => markOf(problem, problem.at)),
  );
  editor.dispatch(marks, { effects: problemLayer.set(remarks.slice(0, MOST_REMARKED_PROBLEMS)) });
});
onSheet((name) => {
  const lines = report.value?.inspection.lines.filter(({ file }) => file === name) ?? [];
  editor.dispatch({ effects: valueLayer.set(lines.flatMap((line) => remarksOf(line, marchIndex.value, step.value))) });
});
