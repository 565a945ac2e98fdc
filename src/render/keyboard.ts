import type { ImageShape } from "./device.ts";
import type { KeyboardState } from "./state.ts";

const KEYS = 256;

export const KEYBOARD_SHAPE: Omit<ImageShape, "mipmaps"> = {
  dimension: "2d",
  format: "rgba8",
  width: KEYS,
  height: 3,
  depth: 1,
};

/** Shadertoy's keyboard texture: a column for each key code, and rows for down, just pressed and toggled, in red. */
export function keyboardTexels(keyboard: KeyboardState | undefined): Uint8Array {
  const texels = Uint8Array.from({ length: 4 * KEYS * KEYBOARD_SHAPE.height }, (_, i) => (i % 4 === 3 ? 255 : 0));
  const rows = keyboard ? [keyboard.down, keyboard.pressed, keyboard.toggled] : [];
  rows.forEach((codes, row) => {
    for (const code of codes) if (code < KEYS) texels[4 * (row * KEYS + code)] = 255;
  });
  return texels;
}
