import { countColumn, RangeSetBuilder } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

/** In characters, beyond the line's own indentation. */
const OVERHANG = 3;
const DEEPEST = 24;

function hangingIndents({ viewport, state }: EditorView): DecorationSet {
  const builder = new RangeSetBuilder<Decoration>();
  for (let at = viewport.from; at <= viewport.to; ) {
    const { from, to, text } = state.doc.lineAt(at);
    const columns = Math.min(countColumn(text, state.tabSize, Math.max(text.search(/\S/), 0)), DEEPEST) + OVERHANG;
    const style = `border-left: ${columns}ch solid transparent; text-indent: -${columns}ch`;
    // Tab stops count from the margin, so a line that starts with a tab is left as it is.
    if (!text.startsWith("\t")) builder.add(from, from, Decoration.line({ attributes: { style } }));
    at = to + 1;
  }
  return builder.finish();
}

/** Long lines wrap, and what is wrapped stands under the line's own start. */
export const wrapping = [EditorView.lineWrapping, EditorView.decorations.of(hangingIndents)];
