/** The small parts that the panels share. */
import type { Signal } from "@preact/signals";
import type { ComponentChildren, JSX, TargetedKeyboardEvent } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { goTo } from "../editor/editor.ts";
import { dialog } from "../model/layout.ts";
import { type Place, titleOf } from "../model/sheets.ts";
import { Icon, type IconName } from "./icons.tsx";

interface ToolProps {
  icon: IconName;
  label: string;
  onClick(): void;
  disabled?: boolean;
}

export const Tool = ({ icon, label, ...rest }: ToolProps): JSX.Element => (
  <button type="button" class="tool" aria-label={label} title={label} {...rest}>
    <Icon name={icon} />
  </button>
);

export const ARROWS: Readonly<Record<string, readonly [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface Choice<T> {
  readonly value: T;
  readonly label: ComponentChildren;
  readonly hint?: string;
}

interface ChoicesProps<T> {
  label: string;
  choices: readonly Choice<T>[];
  chosen: T;
  onChoose(value: T): void;
}

/** One stop for the Tab key. The arrow keys move among the tabs. */
export function Tabs<T>({ label, choices, chosen, onChoose }: ChoicesProps<T>): JSX.Element {
  const move = ({ key, currentTarget }: TargetedKeyboardEvent<HTMLElement>): void => {
    if (!ARROWS[key]?.[0]) return;
    const next =
      (choices.findIndex(({ value }) => value === chosen) + ARROWS[key][0] + choices.length) % choices.length;
    onChoose(choices[next].value);
    (currentTarget.children[next] as HTMLElement).focus();
  };
  return (
    <div class="tabs" role="tablist" aria-label={label} onKeyDown={move}>
      {choices.map(({ value, label, hint }) => (
        <button
          key={value}
          type="button"
          role="tab"
          title={hint}
          aria-selected={value === chosen}
          tabIndex={value === chosen ? 0 : -1}
          onClick={() => onChoose(value)}
        >
          {label}
        </button>
      ))}
    </div>
  );
}

/** Radio buttons, in a row. */
export function Segments<T>({ label, choices, chosen, onChoose }: ChoicesProps<T>): JSX.Element {
  const name = useId();
  return (
    <div class="segments" role="radiogroup" aria-label={label}>
      {choices.map(({ value, label, hint }) => (
        <label key={`${value}`} title={hint}>
          <input type="radio" name={name} checked={value === chosen} onChange={() => onChoose(value)} />
          {label}
        </label>
      ))}
    </div>
  );
}

interface SliderProps {
  label: string;
  value: number;
  min: number;
  max: number;
  step: number;
  /** What a screen reader says in place of the value. */
  text?: string;
  onSlide(value: number): void;
}

export const Slider = ({ label, text, onSlide, value, min, max, step }: SliderProps): JSX.Element => (
  <input
    type="range"
    aria-label={label}
    aria-valuetext={text}
    min={min}
    max={max}
    step={step}
    value={value}
    style={{ "--filled": `${(100 * (value - min)) / (max - min || 1)}%` }}
    onInput={({ currentTarget }) => onSlide(currentTarget.valueAsNumber)}
  />
);

interface EntryProps {
  label: string;
  value: string;
  placeholder?: string;
  onEnter(text: string): void;
}

/** A field that takes effect on Enter or on leaving it. What is being typed is not disturbed by a new value. */
export function Entry({ label, value, onEnter, ...rest }: EntryProps & { inputMode?: "decimal" }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const isTyping = useRef(false);
  useLayoutEffect(() => {
    if (input.current && !isTyping.current) input.current.value = value;
  });
  const enter = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const typed = currentTarget.value;
    if (!isTyping.current) return;
    isTyping.current = false;
    currentTarget.value = value;
    onEnter(typed);
  };
  return (
    <input
      ref={input}
      type="text"
      aria-label={label}
      spellcheck={false}
      autocomplete="off"
      {...rest}
      onInput={() => {
        isTyping.current = true;
      }}
      onChange={enter}
      onBlur={enter}
    />
  );
}

export const NumberEntry = ({
  onEnter,
  ...rest
}: Omit<EntryProps, "onEnter"> & { onEnter(value: number): void }): JSX.Element => (
  <Entry
    {...rest}
    inputMode="decimal"
    onEnter={(text) => text.trim() !== "" && Number.isFinite(Number(text)) && onEnter(Number(text))}
  />
);

export const PlaceLink = ({ place }: { place: Place }): JSX.Element => (
  <button type="button" class="link" title={place.file} onClick={() => goTo(place)}>
    {titleOf(place.file)}:{place.line}
  </button>
);

/** Puts an element that lives outside Preact into the page. */
export const holding =
  (element: Element) =>
  (parent: HTMLElement | null): void => {
    if (parent && element.parentNode !== parent) parent.prepend(element);
  };

/** The line between two panes. `share` is the percentage of their parent that the first one has. */
export function Splitter({ label, share, axis }: { label: string; share: Signal<number>; axis: 0 | 1 }): JSX.Element {
  const set = (value: number): void => {
    share.value = Math.round(10 * Math.max(20, Math.min(value, 80))) / 10;
  };
  return (
    <hr
      class="splitter"
      tabIndex={0}
      aria-label={label}
      aria-orientation={axis ? "horizontal" : "vertical"}
      aria-valuenow={share.value}
      onKeyDown={({ key }) => set(share.value + 2 * (ARROWS[key]?.[axis] ?? 0))}
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={({ currentTarget, pointerId, clientX, clientY }) => {
        if (!currentTarget.hasPointerCapture(pointerId)) return;
        const { left, top, width, height } = (currentTarget.parentElement as HTMLElement).getBoundingClientRect();
        set(100 * (axis ? (clientY - top) / height : (clientX - left) / width));
      }}
    />
  );
}

export function Dialog({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => element.current?.showModal(), []);
  return (
    <dialog
      ref={element}
      aria-label={title}
      onClose={() => {
        dialog.value = undefined;
      }}
    >
      <h2>{title}</h2>
      {children}
      <Tool icon="close" label="Close" onClick={() => element.current?.close()} />
    </dialog>
  );
}
