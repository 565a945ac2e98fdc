const LINES_PER_PIECE = 10_000;

/** Text in pieces, since a large mesh is longer than a string can be. */
export function* linesOf(count: number, lineOf: (index: number) => string): Generator<string> {
  for (let start = 0; start < count; start += LINES_PER_PIECE) {
    let piece = "";
    for (let i = start; i < Math.min(count, start + LINES_PER_PIECE); i++) piece += `${lineOf(i)}\n`;
    yield piece;
  }
}

/** Nine digits always read back as the same 32-bit float, so vertices that differ stay apart. */
export const exactly = (float: number): string => float.toPrecision(9);

export const joinBytes = async (pieces: Uint8Array[]): Promise<Uint8Array> =>
  new Uint8Array(await new Blob(pieces as BlobPart[]).arrayBuffer());
