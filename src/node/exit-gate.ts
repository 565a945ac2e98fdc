const [INSIDE, CLOSED] = [0, 1];
/** A thread that has died inside never leaves. */
const PATIENCE_MS = 2000;

/**
 * Node ends workers wherever they are when the process exits, and `koffi` answers that by aborting the process.
 * So workers reach native code only through this gate, which the main thread closes first.
 */
export class ExitGate {
  readonly words: Int32Array;

  constructor(words: Int32Array = new Int32Array(new SharedArrayBuffer(8))) {
    this.words = words;
  }

  /** Runs `action` on a worker. Once the gate is closed, it waits to be ended instead. */
  pass<T>(action: () => T): T {
    const { words } = this;
    Atomics.add(words, INSIDE, 1);
    try {
      if (!Atomics.load(words, CLOSED)) return action();
    } finally {
      Atomics.sub(words, INSIDE, 1);
      if (Atomics.load(words, CLOSED)) Atomics.notify(words, INSIDE);
    }
    for (;;) Atomics.wait(words, CLOSED, 1);
  }

  /** Returns when no worker is inside, and none can enter. */
  close(): void {
    const { words } = this;
    Atomics.store(words, CLOSED, 1);
    for (let inside = Atomics.load(words, INSIDE); inside > 0; inside = Atomics.load(words, INSIDE)) {
      if (Atomics.wait(words, INSIDE, inside, PATIENCE_MS) === "timed-out") return;
    }
  }
}
