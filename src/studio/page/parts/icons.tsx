import type { JSX } from "preact";

/** Strokes on a 20 by 20 grid. */
const PATHS = {
  play: "M6.5 4.5v11l9-5.5z",
  pause: "M7 4.5v11M13 4.5v11",
  rewind: "M5.5 4.5v11M15 5v10l-6.5-5z",
  inspect: "M10 2v4M10 14v4M2 10h4M14 10h4M10 4.5a5.5 5.5 0 1 0 0 11a5.5 5.5 0 1 0 0-11",
  download: "M10 3v9.5M6 9l4 4l4-4M4 16.5h12",
  keys: "M3.5 5h13a1 1 0 0 1 1 1v8a1 1 0 0 1-1 1h-13a1 1 0 0 1-1-1v-8a1 1 0 0 1 1-1M6 8.5h.1M10 8.5h.1M14 8.5h.1M7 12h6",
  close: "M5.5 5.5l9 9M14.5 5.5l-9 9",
  reset: "M4 4v4h4M4.3 8a6 6 0 1 1 .2 4.5",
  copy: "M7.5 7.5h9v9h-9zM4 12.5v-9h9",
  previous: "M12 5l-5 5l5 5",
  next: "M8 5l5 5l-5 5",
  alert: "M10 3l7.5 13h-15zM10 8.5v3M10 13.7v.1",
} as const;

export type IconName = keyof typeof PATHS;

export const Icon = ({ name }: { name: IconName }): JSX.Element => (
  <svg class={`icon icon-${name}`} viewBox="0 0 20 20" aria-hidden="true">
    <path d={PATHS[name]} />
  </svg>
);
