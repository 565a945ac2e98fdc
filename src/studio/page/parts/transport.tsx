import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { LIMITS } from "../../../render/limits.ts";
import { isPlaying, seek, setPlaying, stats, time } from "../model/stage.ts";
import { NumberEntry, Slider, Tool } from "./widgets.tsx";

/** Time has no end, so the scrubber starts with this many seconds and doubles as they run out. */
const FIRST_SPAN = 20;

function Stats(): JSX.Element {
  const { frameMs, width, height, device } = stats.value;
  return (
    <p class="stats" title={`Frame time and size, on ${device}`}>
      {width > 0 && [
        <b key="time">{frameMs.toFixed(frameMs < 100 ? 1 : 0)} ms</b>,
        <span key="size">
          {width}×{height}
        </span>,
      ]}
    </p>
  );
}

export function Transport(): JSX.Element {
  const span = useRef(FIRST_SPAN);
  const seconds = time.value;
  if (seconds === 0) span.current = FIRST_SPAN;
  while (seconds > span.current) span.current *= 2;
  const scrub = (to: number): void => {
    setPlaying(false);
    seek(Math.max(-LIMITS.seconds, Math.min(to, LIMITS.seconds)));
  };
  return (
    <div class="bar transport">
      <Tool
        icon={isPlaying.value ? "pause" : "play"}
        label={isPlaying.value ? "Pause" : "Play"}
        onClick={() => setPlaying(!isPlaying.value)}
      />
      <Tool icon="rewind" label="Back to the start" onClick={() => seek(0)} />
      <Slider
        label="Time"
        text={`${seconds.toFixed(1)} seconds`}
        value={seconds}
        min={0}
        max={span.current}
        step={0.05}
        onSlide={scrub}
      />
      <span class="clock">
        <NumberEntry label="Time in seconds" value={seconds.toFixed(2)} onEnter={scrub} />s
      </span>
      <Stats />
    </div>
  );
}
