const ITEMS_PER_PIECE = 10_000;

/** Makes a piece of a file for each short range of `count` items. */
export function* piecesOf<T>(count: number, pieceOf: (start: number, end: number) => T): Generator<T> {
  for (let start = 0; start < count; start += ITEMS_PER_PIECE) {
    yield pieceOf(start, Math.min(count, start + ITEMS_PER_PIECE));
  }
}

export const linesOf = (count: number, lineOf: (index: number) => string): Generator<string> =>
  piecesOf(count, (start, end) => {
    let piece = "";
    for (let i = start; i < end; i++) piece += `${lineOf(i)}\n`;
    return piece;
  });

export const utf8Of = (text: string): Uint8Array => new TextEncoder().encode(text);

/** Nine digits always read back as the same 32-bit float, so vertices that differ stay apart. */
export const exactly = (float: number): string => float.toPrecision(9);
