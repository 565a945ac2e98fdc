type ArrayKind<T> = new (length: number) => T;

/** A typed array that grows. Hot loops call `reserve` once, and then write to `items` themselves. */
export class List<T extends Int32Array | Float32Array | Uint16Array> {
  items: T;
  length = 0;
  private readonly Items: ArrayKind<T>;

  constructor(Items: ArrayKind<T>) {
    this.Items = Items;
    this.items = new Items(1024);
  }

  /** Makes room for `count` more items, and gives the array that has it. */
  reserve(count: number): T {
    if (this.length + count > this.items.length) {
      const grown = new this.Items(Math.ceil(1.5 * (this.length + count)));
      grown.set(this.view());
      this.items = grown;
    }
    return this.items;
  }

  push(item: number): void {
    this.reserve(1)[this.length++] = item;
  }

  append(items: ArrayLike<number>): void {
    this.reserve(items.length).set(items, this.length);
    this.length += items.length;
  }

  view(): T {
    return this.items.subarray(0, this.length) as T;
  }

  /** Empties the list, and gives a copy of what it held. */
  take(): T {
    const items = this.items.slice(0, this.length) as T;
    this.length = 0;
    return items;
  }
}
