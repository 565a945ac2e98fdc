import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/render.ts";
import type { Resource } from "./device.ts";

/** Makes each resource once, on first request, and owns them all. A failure is not remembered. */
export class ResourceCache implements Resource {
  private readonly entries = new Map<string, Promise<Resource>>();
  private isDisposed = false;

  get<T extends Resource>(key: string, make: () => Promise<T>): Promise<T> {
    if (this.isDisposed) fail(messages.disposed());
    let entry = this.entries.get(key) as Promise<T> | undefined;
    if (!entry) {
      entry = make();
      this.entries.set(key, entry);
      entry.catch(() => this.entries.delete(key));
    }
    return entry;
  }

  dispose(): void {
    this.isDisposed = true;
    for (const entry of this.entries.values()) {
      entry.then(
        (resource) => resource.dispose(),
        () => {},
      );
    }
    this.entries.clear();
  }
}
