import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/render.ts";
import type { Resource } from "../render/device.ts";

/** Something that the library hands to users. If they forget to dispose it, the garbage collector frees it. */
export class Handle {
  private readonly resources: Resource[];

  protected constructor(resources: Resource[]) {
    this.resources = resources;
  }

  /** Frees its code and memory now. */
  dispose(): void {
    for (const resource of this.resources.splice(0)) resource.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  protected checkAlive(): void {
    if (this.resources.length === 0) fail(messages.disposed());
  }
}
