import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const highlights = HighlightStyle.define([
  { tag: tags.comment, color: "#8190ab" },
  { tag: [tags.keyword, tags.modifier], color: "#c9a7f5" },
  { tag: [tags.typeName, tags.className], color: "#7ccbf5" },
  { tag: [tags.number, tags.bool, tags.null], color: "#ffbe85" },
  { tag: tags.string, color: "#9ddfb0" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], color: "#f3e1a4" },
  { tag: tags.function(tags.definition(tags.variableName)), color: "#f3e1a4", fontWeight: "600" },
  { tag: [tags.meta, tags.processingInstruction], color: "#f0a3c0" },
  { tag: [tags.operator, tags.punctuation], color: "#a3b1c9" },
]);

const floating = { background: "var(--raised)", color: "var(--ink)", border: "1px solid var(--edge)" };

const colors = EditorView.theme(
  {
    "&": { height: "100%", color: "#dbe4f3", fontSize: "var(--code-size)" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--mono)", fontVariantLigatures: "none", lineHeight: "1.62" },
    ".cm-content": { padding: "10px 0 40px" },
    ".cm-line": { padding: "0 16px 0 4px" },
    ".cm-cursor": { borderLeft: "2px solid var(--accent)" },
    ".cm-gutters": { background: "var(--paper)", color: "#6b7a96", border: "none" },
    ".cm-lineNumbers .cm-gutterElement": { minWidth: "42px" },
    ".cm-foldGutter": { opacity: "0", transition: "opacity 0.15s" },
    ".cm-gutters:hover .cm-foldGutter": { opacity: "1" },
    ".cm-activeLine": { background: "#9fdcff0b" },
    ".cm-activeLineGutter": { background: "none", color: "var(--ink)" },
    ".cm-selectionBackground": { background: "#3f86d830" },
    "&.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground": { background: "#3f86d855" },
    ".cm-selectionMatch, &.cm-focused .cm-matchingBracket": { background: "#9fdcff22" },
    ".cm-foldPlaceholder": { ...floating, padding: "0 6px" },
    ".cm-tooltip": { ...floating, borderRadius: "8px", overflow: "hidden", boxShadow: "var(--shadow)" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "var(--mono)", "& > li": { padding: "3px 10px" } },
    ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "#3f86d855" },
    ".cm-diagnostic": { fontFamily: "var(--sans)", padding: "6px 10px", maxWidth: "60ch" },
    ".cm-panels": { background: "var(--panel)", color: "var(--ink)" },
    ".cm-button, .cm-textfield": { ...floating, borderRadius: "6px", fontSize: "12px" },
  },
  { dark: true },
);

export const theme = [colors, syntaxHighlighting(highlights)];
