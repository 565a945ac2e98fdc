import type { Host } from "./host.ts";
import type { MountOptions } from "./options.ts";
import type { Player } from "./player.ts";
import type { Source } from "./show.ts";

export interface MarchLightElement extends HTMLElement {
  /** Shown in place of what `src` or the inline script gives. */
  source: Source | undefined;
  /** Laid over the options that the attributes give. */
  options: MountOptions | undefined;
  /** Present while the element is in a document. */
  readonly player: Player | undefined;
}

declare global {
  interface HTMLElementTagNameMap {
    "march-light": MarchLightElement;
  }
}

/** The element only passes on what happens to it. Its host is loaded by the first element that a page makes. */
export function defineElement(): void {
  class MarchLight extends HTMLElement implements MarchLightElement {
    static readonly observedAttributes =
      "src view placeholder-media set time paused controls pixel-ratio adaptive refine backend".split(" ");
    declare options: MountOptions | undefined;
    private host: Host | undefined;
    private given: Source | undefined;

    constructor() {
      super();
      // A source that was set before the element was defined would hide the accessor.
      this.given = Object.getOwnPropertyDescriptor(this, "source")?.value;
      Reflect.deleteProperty(this, "source");
      import("./host.ts").then(({ Host }) => {
        this.host = new Host(this);
        this.host.follow();
      });
    }

    get player(): Player | undefined {
      return this.host?.player;
    }

    get source(): Source | undefined {
      return this.given;
    }

    set source(source: Source | undefined) {
      this.given = source;
      this.host?.change("src");
    }

    connectedCallback(): void {
      this.host?.follow();
    }

    disconnectedCallback(): void {
      // An element that is only being moved is back by then.
      queueMicrotask(() => this.host?.follow());
    }

    attributeChangedCallback(name: string, before: string | null, value: string | null): void {
      if (before !== value) this.host?.change(name);
    }
  }
  customElements.define("march-light", MarchLight);
}
