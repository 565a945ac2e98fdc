import { type Diagnostic, describeDiagnostic, diagnosticsOf } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/web-files.ts";
import type { MarchLightElement } from "./element.ts";
import type { MountOptions } from "./options.ts";
import { mount, type Player } from "./player.ts";
import { release } from "./release.ts";
import type { Source } from "./show.ts";

const STYLE = `
:host { display: block; position: relative; aspect-ratio: 16 / 9 }
:host([hidden]) { display: none }
canvas, pre { position: absolute; box-sizing: border-box; width: 100%; margin: 0; border-radius: inherit }
canvas { height: 100%; outline-offset: -2px }
pre { bottom: 0; max-height: 100%; overflow: auto; padding: 1em; white-space: pre-wrap; overflow-wrap: anywhere;
  color: #fdd; background: #300d }
pre:empty { display: none }`;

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

/** Keeps a player inside a `<march-light>` for as long as that is in a document. */
export class Host {
  player: Player | undefined;
  private readonly element: MarchLightElement;
  private readonly root: ShadowRoot;
  private readonly notice = Object.assign(document.createElement("pre"), { role: "alert", part: "error" });
  /** The attribute whose value the notice is about, if it is about one. */
  private blamed: string | undefined;

  constructor(element: MarchLightElement) {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    this.element = element;
    this.root = Object.assign(element.attachShadow({ mode: "open" }), { adoptedStyleSheets: [sheet] });
  }

  /** Follows the element into a document, or out of one. */
  follow(): void {
    if (!this.element.isConnected) this.close();
    else if (!this.player) this.attempt(() => this.open());
  }

  /** Applies an attribute to the running player where it can, and otherwise mounts a new one. */
  change(name: string): void {
    const { player, element } = this;
    if (!element.isConnected) return;
    const { autoplay, time = 0, parameters = {}, controls = true } = optionsOf(element);
    if (name === this.blamed) this.notice.textContent = "";
    this.attempt(async () => {
      if (!player) await this.open();
      else if (name === "paused") player[autoplay ? "play" : "pause"]();
      else if (name === "time") player.seek(time);
      else if (name === "set" && player.program) player.set(parameters);
      else if (name === "controls") player.controls = controls;
      else if (["src", "view", "placeholder-media"].includes(name)) await this.load();
      else await this.open();
    }, name);
  }

  private get options(): MountOptions {
    return { ...optionsOf(this.element), ...this.element.options };
  }

  private async open(): Promise<void> {
    this.close();
    const ariaLabel = this.element.ariaLabel ?? messages.canvasLabel();
    const canvas = Object.assign(document.createElement("canvas"), { role: "img", ariaLabel, part: "canvas" });
    this.root.replaceChildren(canvas, this.notice);
    this.player = mount(canvas, undefined, this.options);
    this.player.addEventListener("error", (event) => this.report((event as CustomEvent).detail));
    // The parser connects an element before it has read its children.
    if (document.readyState === "loading")
      await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve, { once: true }));
    await this.load();
  }

  private async load(): Promise<void> {
    const source = this.element.source ?? sourceOf(this.element);
    if (!source || !(await this.player?.load(source, this.options))) return;
    this.notice.textContent = "";
    this.element.dispatchEvent(new Event("load"));
  }

  private close(): void {
    const { player } = this;
    this.player = undefined;
    player?.dispose();
    player?.canvas.remove();
    if (player?.program) release(player.canvas.getContext("webgl2"));
  }

  private attempt(work: () => Promise<void>, attribute?: string): void {
    work().catch((error) => this.report(diagnosticsOf(error), attribute));
  }

  private report(diagnostics: readonly Diagnostic[], attribute?: string): void {
    this.blamed = attribute;
    this.notice.textContent = diagnostics.map(describeDiagnostic).join("\n");
    this.element.dispatchEvent(new CustomEvent("error", { detail: diagnostics }));
  }
}
