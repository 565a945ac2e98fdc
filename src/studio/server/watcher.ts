import { type FSWatcher, realpathSync, watch } from "node:fs";
import { dirname } from "node:path";
import { statsOf } from "../../node/files.ts";

/** One save is several events, which come within this time. */
const SETTLE_MS = 5;
/** Network drives and folders that do not yet exist send no events. */
const POLL_MS = 400;

export function stampOf(path: string): string {
  const stats = statsOf(path);
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeNs} ${stats.ctimeNs}` : "";
}

/** Tells when any of some paths changes, appears or goes. It watches their folders, since editors replace files. */
export class Watcher {
  private changes = 0;
  private readonly stamps = new Map<string, string>();
  private readonly folders = new Map<string, FSWatcher>();
  private readonly onChange: (revision: number) => void;
  private settling: NodeJS.Timeout | undefined;

  constructor(onChange: (revision: number) => void) {
    this.onChange = onChange;
    setInterval(() => this.check(), POLL_MS).unref();
  }

  /** Call it before reading the file, and no change is missed. */
  add(path: string): void {
    if (this.stamps.has(path)) return;
    this.stamps.set(path, stampOf(path));
    this.listenAround(path);
  }

  /** Counts the changes up to this very moment. */
  revision(): number {
    this.check();
    return this.changes;
  }

  private listenAround(path: string): void {
    try {
      const folder = dirname(statsOf(path) ? realpathSync(path) : path);
      if (this.folders.has(folder)) return;
      const watcher = watch(folder, { persistent: false }, () => {
        this.settling ??= setTimeout(() => this.check(), SETTLE_MS);
      });
      this.folders.set(
        folder,
        watcher.on("error", () => this.folders.delete(folder)),
      );
    } catch {
      // Polling covers it.
    }
  }

  private check(): void {
    this.settling = undefined;
    const changed = [...this.stamps].filter(([path, stamp]) => stampOf(path) !== stamp);
    for (const [path] of changed) {
      this.stamps.delete(path);
      this.add(path);
    }
    if (changed.length > 0) this.onChange(++this.changes);
  }
}
