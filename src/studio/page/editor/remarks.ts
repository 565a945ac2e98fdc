/** Text beside the code: the values that a line took, and what is wrong with it. */
import { type Extension, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { h, render } from "preact";
import { Prose } from "../prose.tsx";

export interface Remark {
  readonly line: number;
  readonly text: string;
  /** Values stand at the line's end, and the others below it. */
  readonly kind: "value" | "step" | "error" | "warning";
}

class RemarkWidget extends WidgetType {
  private readonly remark: Remark;

  constructor(remark: Remark) {
    super();
    this.remark = remark;
  }

  override eq({ remark }: RemarkWidget): boolean {
    return remark.text === this.remark.text && remark.kind === this.remark.kind;
  }

  toDOM(): HTMLElement {
    const { text, kind } = this.remark;
    const element = document.createElement(isBelow(kind) ? "div" : "span");
    // The panels say the same, where it does not interrupt the code.
    Object.assign(element, { className: `remark ${kind}`, ariaHidden: "true" });
    render(h(Prose, { text }), element);
    return element;
  }
}

const isBelow = (kind: Remark["kind"]): boolean => kind === "error" || kind === "warning";

function decorationsOf(remarks: readonly Remark[], doc: Text): DecorationSet {
  const ranges = remarks
    .filter(({ line }) => line <= doc.lines)
    .map((remark) =>
      Decoration.widget({ widget: new RemarkWidget(remark), side: 1, block: isBelow(remark.kind) }).range(
        doc.line(remark.line).to,
      ),
    );
  return Decoration.set(ranges, true);
}

/** A set of remarks that moves with the text until it is replaced. */
export function remarkLayer(): { extension: Extension; set(remarks: readonly Remark[]): StateEffect<unknown> } {
  const replace = StateEffect.define<readonly Remark[]>();
  const extension = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update(decorations, { effects, changes, newDoc }) {
      const latest = effects.findLast((effect) => effect.is(replace));
      return latest ? decorationsOf(latest.value, newDoc) : decorations.map(changes);
    },
    provide: (field) => EditorView.decorations.from(field),
  });
  return { extension, set: (remarks) => replace.of(remarks) };
}
