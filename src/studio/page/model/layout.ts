import { computed, type Signal, signal } from "@preact/signals";

export type Panel = "code" | "ray" | "values" | "controls";

/** styles/layout.css has the same width. */
const narrowness = matchMedia("(max-width: 820px)");

/** On a narrow screen the editor is one of the panels. */
export const isNarrow = signal(narrowness.matches);
narrowness.addEventListener("change", ({ matches }) => {
  isNarrow.value = matches;
});

export const panel = signal<Panel>("code");
export const shownPanel = computed(() => (panel.value === "code" && !isNarrow.value ? "ray" : panel.value));

export const dialog = signal<"export" | "shortcuts">();

/** A setting that outlives the page. */
export function remembered<T>(key: string, initial: T): Signal<T> {
  const setting = signal<T>(JSON.parse(localStorage.getItem(key) ?? "null") ?? initial);
  setting.subscribe((value) => remember(key, value));
  return setting;
}

export function remember(key: string, value: unknown): void {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // The storage is full, and a setting is no great loss.
  }
}

/** In percent of the window's width, and of its height. */
export const editorShare = remembered("editorShare", 45);
export const stageShare = remembered("stageShare", 54);
