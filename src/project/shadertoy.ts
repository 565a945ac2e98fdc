/** Projects from Shadertoy's JSON. */
import { type Diagnostic, fail, MarchlightError, warning } from "../diagnostics/diagnostic.ts";
import { ErrorList } from "../diagnostics/errors.ts";
import * as messages from "../diagnostics/messages/project.ts";
import type { SourceFile } from "../diagnostics/span.ts";
import type { Language } from "../glsl/language.ts";
import { preprocess } from "../glsl/preprocess/preprocessor.ts";
import type { Pass, Program } from "../ir/program.ts";
import { assemble } from "./assemble.ts";
import { type Binding, bindingOfPath, checkOverrides, overrideFor } from "./channels.ts";
import { channelNames } from "./conventions.ts";
import type { ProjectOptions } from "./options.ts";
import { bindingOfInput, samplerOf, targetWithId } from "./shadertoy-inputs.ts";
import { readShadertoyPasses, type ShadertoyPass } from "./shadertoy-schema.ts";
import { CompiledPass } from "./unit.ts";

const PASS_NAMES = { image: "Image", common: "Common", sound: "Sound", cubemap: "Cube A" };

function nameOfPass({ type, name, outputs }: ShadertoyPass, position: number): string {
  if (type !== "buffer") return PASS_NAMES[type];
  const letter = /\b[A-D]$/.exec(name ?? "")?.[0] ?? "ABCD"[Math.min(position, 3)];
  const byId = targetWithId(outputs?.[0]?.id);
  return byId?.startsWith("Buffer") ? byId : `Buffer ${letter}`;
}

const COMMENT = /\/\*[\s\S]*?(?:\*\/|$)|\/\/[^\r\n]*/g;

/** GLSL ES 1.00 has no line continuation, so a drawing in a comment could end in a backslash. */
const withUncontinuedComments = ({ name, text }: SourceFile): SourceFile => ({
  name,
  text: text.replace(COMMENT, (comment) => comment.replace(/\\$/, " ")),
});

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
    const tabs = [this.tab("Common"), this.tab(name)];
    const [common, file] = language.version === 100 ? tabs.map(withUncontinuedComments) : tabs;
    const preprocessed = preprocess([common, file], {
      language,
      defines: this.options.defines ?? {},
      flags: ["HW_PERFORMANCE"],
      include: (_, directive) => fail(messages.includeInJson(), directive),
    });
    const bindingOf = (sampler: string): Binding | undefined => {
      const override = name === "Image" ? overrideFor(sampler, this.options.channels) : undefined;
      const input = this.passes.get(name)?.inputs?.findLast(({ channel }) => `iChannel${channel}` === sampler);
      if (!override) return input && bindingOfInput(input, this.passes);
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
