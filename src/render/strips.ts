/** A large picture of floats is drawn a strip at a time, since the whole would take several times what it is encoded to. */
import type { Control, Texels } from "./device.ts";
import type { Look } from "./look.ts";
import type { Playback } from "./playback.ts";
import type { FrameState } from "./state.ts";

/** Counted from the top, and a multiple of the rows in a block of OpenEXR. */
const STRIP_ROWS = 256;
/** A strip is drawn from a multiple of this row, so that pixels share quads and packets as in the whole picture. */
const ALIGNMENT = 8;

/** Each strip is on loan until the next is asked for. The program must have no pass but the image. */
export async function* drawStrips(
  playback: Playback,
  state: FrameState,
  look: Look,
  { signal, onProgress }: Control,
): AsyncGenerator<Texels, void> {
  const { width, height } = playback.size;
  for (let top = height; top > 0; top -= STRIP_ROWS) {
    const rows = Math.min(STRIP_ROWS, top);
    const bottom = top - rows - ((top - rows) % ALIGNMENT);
    const target = playback.createPicture(look, top - bottom);
    try {
      await playback.draw(state, { target, bottom, look, signal });
      onProgress?.((height - top + rows) / height);
      yield (await target.read()).subarray(0, 4 * width * rows);
    } finally {
      target.dispose();
    }
  }
}
