/** A growing run of machine code. */
export class Bytes {
  length = 0;
  private buffer = new Uint8Array(1 << 12);

  byte(value: number): void {
    if (this.length === this.buffer.length) this.grow(1);
    this.buffer[this.length++] = value;
  }

  bytes(...values: number[]): void {
    for (let i = 0; i < values.length; i++) this.byte(values[i]);
  }

  /** Little-endian. */
  int32(value: number): void {
    for (let shift = 0; shift < 32; shift += 8) this.byte(value >> shift);
  }

  append(run: Uint8Array): void {
    if (this.length + run.length > this.buffer.length) this.grow(run.length);
    this.buffer.set(run, this.length);
    this.length += run.length;
  }

  /** What has been written so far, without a copy. */
  view(start = 0, end = this.length): Uint8Array {
    return this.buffer.subarray(start, end);
  }

  private grow(by: number): void {
    const larger = new Uint8Array(2 * (this.length + by));
    larger.set(this.buffer);
    this.buffer = larger;
  }
}
