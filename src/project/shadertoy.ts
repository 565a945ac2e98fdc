/** Projects from Shadertoy's JSON. */
import { type Diagnostic, fail, MarchlightError, warning } from "../diagnostics/diagnostic.ts";
import { ErrorList } from "../diagnostics/errors.ts";
import * as messages from "../diagnostics/messages/project.ts";
import type { SourceFile } from "../diagnostics/span.ts";
import type { Language } from "../glsl/language.ts";
import { preprocess } from "../glsl/preprocess/preprocessor.ts";
import type { Sampler } from "../ir/nodes.ts";
import type { ChannelSource, Pass, Program } from "../ir/program.ts";
import { LINEAR, NEAREST } from "../ir/samplers.ts";
import { assemble } from "./assemble.ts";
import { type Binding, bindingOfPath, checkOverrides, KEYBOARD, overrideFor } from "./channels.ts";
import { channelNames } from "./conventions.ts";
import type { ProjectOptions } from "./options.ts";
import { readShadertoyPasses, type ShadertoyInput, type ShadertoyPass } from "./shadertoy-schema.ts";
import { CompiledPass } from "./unit.ts";

/** Each buffer's id on the site and in the API, and the preview picture that stands for it in an input. */
const TARGETS = [
  { name: "Buffer A", ids: ["4dXGR8", 257], preview: "buffer00" },
  { name: "Buffer B", ids: ["XsXGR8", 258], preview: "buffer01" },
  { name: "Buffer C", ids: ["4sXGR8", 259], preview: "buffer02" },
  { name: "Buffer D", ids: ["XdfGR8", 260], preview: "buffer03" },
  { name: "Cube A", ids: ["4dX3Rr", 41], preview: "cubemap00" },
];
const PASS_NAMES = { image: "Image", common: "Common", sound: "Sound", cubemap: "Cube A" };
const MEDIA = { video: "video", webcam: "webcam", music: "audio", musicstream: "audio", mic: "microphone" } as const;

const targetWithId = (id: unknown): string | undefined =>
  TARGETS.find(({ ids }) => ids.some((known) => `${known}` === `${id}`))?.name;

function nameOfPass({ type, name, outputs }: ShadertoyPass, position: number): string {
  if (type !== "buffer") return PASS_NAMES[type];
  const letter = /\b[A-D]$/.exec(name ?? "")?.[0] ?? "ABCD"[Math.min(position, 3)];
  const byId = targetWithId(outputs?.[0]?.id);
  return byId?.startsWith("Buffer") ? byId : `Buffer ${letter}`;
}

function samplerOf({ sampler }: ShadertoyInput): Sampler {
  const filter = sampler?.filter ?? "linear";
  return {
    ...(filter === "linear" || filter === "mipmap" ? LINEAR : NEAREST),
    mipFilter: filter === "mipmap" ? "linear" : "none",
    wrap: sampler?.wrap === "repeat" ? "repeat" : "clamp",
  };
}

/** The site swaps the top and the bottom of a cube that it flips. */
const facesOf = (path: string, flip: boolean): string[] =>
  (flip ? [0, 1, 3, 2, 4, 5] : [0, 1, 2, 3, 4, 5]).map((face) =>
    face ? path.replace(/(\.\w+)?$/, `_${face}$1`) : path,
  );

class ShadertoyProject {
  readonly passes = new Map<string, ShadertoyPass>();
  private readonly file: SourceFile;
  private readonly options: ProjectOptions;

  constructor(file: SourceFile, options: ProjectOptions) {
    this.file = file;
    this.options = options;
    let buffers = 0;
    for (const pass of readShadertoyPasses(file, options.shader)) {
      const name = nameOfPass(pass, pass.type === "buffer" ? buffers++ : 0);
      if (this.passes.has(name)) fail(messages.repeatedPass(name), { file, start: 0, end: 0 });
      this.passes.set(name, pass);
    }
    if (!this.passes.has("Image")) fail(messages.noImagePass(), { file, start: 0, end: 0 });
    checkOverrides(channelNames(4), options.channels);
  }

  /** A tab as a file of its own, so that lines count as they do on the site. */
  tab(name: string): SourceFile {
    return { name: `${this.file.name} [${name}]`, text: this.passes.get(name)?.code ?? "" };
  }

  /** The site keeps shaders from before WebGL 2, which use its reserved words or define its built-in functions. */
  compile(name: string): CompiledPass {
    try {
      return this.compileAs(name, { version: 300, isMixed: false }, []);
    } catch (error) {
      if (!(error instanceof MarchlightError)) throw error;
      const [{ message, span }] = error.diagnostics;
      try {
        return this.compileAs(name, { version: 100, isMixed: true }, [warning(messages.onlyWebGl1(message), span)]);
      } catch (older) {
        throw older instanceof MarchlightError ? error : older;
      }
    }
  }

  private compileAs(name: string, language: Language, warnings: readonly Diagnostic[]): CompiledPass {
    const file = this.tab(name);
    const preprocessed = preprocess([this.tab("Common"), file], {
      language,
      defines: this.options.defines ?? {},
      flags: ["HW_PERFORMANCE"],
      include: (_, directive) => fail(messages.includeInJson(), directive),
    });
    const bindingOf = (sampler: string): Binding | undefined => {
      const override = name === "Image" ? overrideFor(sampler, this.options.channels) : undefined;
      const input = this.passes.get(name)?.inputs?.findLast(({ channel }) => `iChannel${channel}` === sampler);
      if (!override) return input && this.bindingOf(input);
      const binding = bindingOfPath(override, {
        self: name,
        exists: (path) => this.options.read?.(path) !== undefined,
      });
      if (binding.source.kind === "pass" && override !== "self") fail(messages.shaderAsJsonChannel(override));
      return input ? { ...binding, sampler: samplerOf(input) } : binding;
    };
    return new CompiledPass({
      ...preprocessed,
      warnings: [...warnings, ...preprocessed.warnings],
      file,
      language,
      host: "site",
      bindingOf,
    });
  }

  private bindingOf(input: ShadertoyInput): Binding {
    const kind = input.type ?? input.ctype ?? "texture";
    if (kind === "keyboard") return KEYBOARD;
    const path = input.filepath ?? input.src ?? "";
    const dimension = kind === "cubemap" ? "cube" : kind === "volume" ? "3d" : "2d";
    const flip = `${input.sampler?.vflip}` === "true" && kind !== "volume";
    const target = targetWithId(input.id) ?? TARGETS.find(({ preview }) => path.includes(`/${preview}.`))?.name;

    let source: ChannelSource;
    if (kind === "buffer" || (kind === "cubemap" && target === "Cube A")) {
      const isDrawn = target && this.passes.get(target)?.type === kind;
      source = isDrawn ? { kind: "pass", name: target } : { kind: "none" };
    } else if (kind === "texture" || kind === "cubemap" || kind === "volume") {
      source = { kind: "media", paths: kind === "cubemap" ? facesOf(path, flip) : [path], confined: true, flip };
    } else {
      source = { kind: "live", medium: MEDIA[kind], ...(path && { path }) };
    }
    return {
      source,
      dimension,
      sampler: samplerOf(input),
      isSrgb: source.kind === "media" && `${input.sampler?.srgb}` === "true",
    };
  }
}

export const compileImageTab = (file: SourceFile, options: ProjectOptions): CompiledPass =>
  new ShadertoyProject(file, options).compile("Image");

/** Every tab, in the file's order. */
export function tabsOf(file: SourceFile, options: ProjectOptions): SourceFile[] {
  const project = new ShadertoyProject(file, options);
  return [...project.passes.keys()].map((name) => project.tab(name));
}

const TARGET_ORDER = [
  ["buffer", "buffer"],
  ["cubemap", "cube"],
  ["image", "image"],
] as const;

export function loadShadertoy(file: SourceFile, options: ProjectOptions): Program {
  const project = new ShadertoyProject(file, options);
  const passes: Pass[] = [];
  const units: CompiledPass[] = [];
  const errors = new ErrorList();
  for (const [wanted, target] of TARGET_ORDER) {
    for (const [name, { type }] of project.passes) {
      if (type !== wanted) continue;
      errors.attempt(() => {
        const unit = project.compile(name);
        units.push(unit);
        passes.push(unit.toPass(name, target));
      });
    }
  }
  errors.throwIfAny();
  const warnings = project.passes.has("Sound") ? [warning(messages.soundNotPlayed())] : [];
  return assemble(passes, units, warnings);
}
