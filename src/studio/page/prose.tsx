import type { JSX } from "preact";

/** A message, with what it quotes in backticks set as code. All of it stays text. */
export const Prose = ({ text }: { text: string }): JSX.Element => (
  <>{text.split(/`([^`]+)`/).map((part, i) => (i % 2 ? <code key={i}>{part}</code> : part))}</>
);
