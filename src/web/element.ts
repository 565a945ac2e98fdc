import { type Diagnostic, describeDiagnostic } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/web.ts";
import type { MountOptions } from "./options.ts";
import { diagnosticsOf, mount, type Player } from "./player.ts";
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

const STYLE = `
:host { display: block; position: relative; aspect-ratio: 16 / 9 }
:host([hidden]) { display: none }
canvas, pre { position: absolute; box-sizing: border-box; width: 100%; margin: 0; border-radius: inherit }
canvas { height: 100%; outline-offset: -2px }
pre { bottom: 0; max-height: 100%; overflow: auto; padding: 1em; white-space: pre-wrap; color: #fdd; background: #300d }
pre:empty { display: none }`;

/** A change of one of these is applied to the running player. A change of any other mounts a new one. */
const LIVE = ["src", "view", "placeholder-media", "set", "time", "paused", "controls"];
const FIXED = ["pixel-ratio", "adaptive", "refine", "backend"];

function optionsOf(element: Element): MountOptions {
  const text = (name: string): string | undefined => element.getAttribute(name) ?? undefined;
  const number = (name: string): number | undefined => (text(name) === undefined ? undefined : Number(text(name)));
  const level = (name: string): boolean | number | undefined =>
    text(name) === "false" ? false : text(name) === "" || text(name) === "true" || number(name);
  const pairs = (text("set") ?? "").split(";").filter((pair) => pair.trim());
  return {
    autoplay: text("paused") === undefined,
    time: number("time"),
    parameters: Object.fromEntries(pairs.map((pair) => `${pair}=`.split("=").map((part) => part.trim()))),
    controls: text("controls") !== "false",
    pixelRatio: number("pixel-ratio"),
    adaptive: level("adaptive"),
    refine: level("refine"),
    backend: text("backend") as MountOptions["backend"],
    view: text("view") as MountOptions["view"],
    placeholderMedia: text("placeholder-media") !== undefined,
    base: element.baseURI,
  };
}

function sourceOf(element: Element): Source | undefined {
  const src = element.getAttribute("src");
  return src ? new URL(src, element.baseURI) : element.querySelector("script[type^=x-shader]")?.textContent?.trimEnd();
}

export function defineElement(): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLE);

  class MarchLight extends HTMLElement implements MarchLightElement {
    static readonly observedAttributes = [...LIVE, ...FIXED];
    declare options: MountOptions | undefined;
    player: Player | undefined;
    private given: Source | undefined;
    private readonly root = this.attachShadow({ mode: "open" });
    private readonly notice = Object.assign(document.createElement("pre"), { role: "alert", part: "error" });

    constructor() {
      super();
      this.root.adoptedStyleSheets = [sheet];
      this.root.append(this.notice);
      // A source that was set before the element was defined would hide the accessor.
      this.given = Object.getOwnPropertyDescriptor(this, "source")?.value;
      Reflect.deleteProperty(this, "source");
    }

    get source(): Source | undefined {
      return this.given;
    }

    set source(source: Source | undefined) {
      this.given = source;
      this.attempt(() => this.load());
    }

    connectedCallback(): void {
      if (!this.player) this.attempt(() => this.open());
    }

    disconnectedCallback(): void {
      // An element that is only being moved is back by then.
      queueMicrotask(() => this.isConnected || this.close());
    }

    attributeChangedCallback(name: string, before: string | null, value: string | null): void {
      const { player } = this;
      if (before === value || !(player || this.notice.textContent)) return;
      const { autoplay, time = 0, parameters = {}, controls = true } = optionsOf(this);
      this.attempt(async () => {
        if (!player || FIXED.includes(name)) await this.open();
        else if (name === "paused") player[autoplay ? "play" : "pause"]();
        else if (name === "time") player.seek(time);
        else if (name === "set") player.set(parameters);
        else if (name === "controls") player.controls = controls;
        else await this.load();
      });
    }

    private async open(): Promise<void> {
      this.close();
      const ariaLabel = this.ariaLabel ?? messages.canvasLabel();
      const canvas = Object.assign(document.createElement("canvas"), { role: "img", ariaLabel, part: "canvas" });
      this.root.replaceChildren(canvas, this.notice);
      this.player = mount(canvas, undefined, { ...optionsOf(this), ...this.options });
      this.player.addEventListener("error", (event) => this.report((event as CustomEvent).detail));
      // The parser connects an element before it has read its children.
      if (document.readyState === "loading")
        await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve, { once: true }));
      await this.load();
    }

    private async load(): Promise<void> {
      const source = this.given ?? sourceOf(this);
      if (!source || !(await this.player?.load(source, { ...optionsOf(this), ...this.options }))) return;
      this.notice.textContent = "";
      this.dispatchEvent(new Event("load"));
    }

    private close(): void {
      const { player } = this;
      this.player = undefined;
      player?.dispose();
      player?.canvas.remove();
      // A page may have only a few contexts, and the collector is slow to free one.
      if (player?.program) player.canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context")?.loseContext();
    }

    private attempt(work: () => Promise<void>): void {
      work().catch((error) => this.report(diagnosticsOf(error)));
    }

    private report(diagnostics: readonly Diagnostic[]): void {
      this.notice.textContent = diagnostics.map(describeDiagnostic).join("\n");
      this.dispatchEvent(new CustomEvent("error", { detail: diagnostics }));
    }
  }
  customElements.define("march-light", MarchLight);
}
