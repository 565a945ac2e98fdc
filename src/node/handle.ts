import { fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/render.ts";
import type { Resource } from "../render/device.ts";

function disposeAll(resources: Resource[]): void {
  for (const resource of resources.splice(0)) resource.dispose();
}

const forgotten = new FinalizationRegistry(disposeAll);

/** Something that the library hands to users. If they forget to dispose it, the garbage collector does. */
export class Handle {
  private readonly resources: Resource[];

  /** None of the resources may refer back to the handle. */
  protected constructor(resources: Resource[]) {
    this.resources = resources;
    forgotten.register(this, resources);
  }

  /** Frees its code and memory now. */
  dispose(): void {
    disposeAll(this.resources);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  protected checkAlive(): void {
    if (this.resources.length === 0) fail(messages.disposed());
  }
}
