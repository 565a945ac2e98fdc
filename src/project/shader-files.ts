/** Projects made of GLSL files: one shader, a VS Code folder, or a glslViewer file with buffers. */
import { type Diagnostic, fail, warning } from "../diagnostics/diagnostic.ts";
import { ErrorList } from "../diagnostics/errors.ts";
import * as messages from "../diagnostics/messages/project.ts";
import type { SourceFile, Span } from "../diagnostics/span.ts";
import { HOST_FILE } from "../glsl/host.ts";
import type { Pass, Program } from "../ir/program.ts";
import { LINEAR } from "../ir/samplers.ts";
import { assemble } from "./assemble.ts";
import { type Binding, bindingOfPath, checkOverrides, isShaderPath, KEYBOARD, overrideFor } from "./channels.ts";
import { channelNames } from "./conventions.ts";
import { readShaderText, type ShaderText } from "./dialect.ts";
import { beside, normalize, readShader } from "./files.ts";
import { keyboardDeclarations } from "./keyboard.ts";
import type { ProjectOptions } from "./options.ts";
import { CompiledPass } from "./unit.ts";

const MOST_PASSES = 64;

/** A file, and for one of glslViewer's buffers the macro that selects its code. */
interface PassKey {
  readonly file: SourceFile;
  readonly macro?: string;
}

const nameOfPass = ({ file, macro }: PassKey): string => normalize(file.name) + (macro ? ` [${macro}]` : "");

/** The comment after a declaration, as in `uniform sampler2D name; // file.png`. */
const commentAfter = ({ file, end }: Span): string =>
  /^[ \t]*;[ \t]*\/\/(.*)/.exec(file.text.slice(end))?.[1].trim() ?? "";

const UNSUPPORTED = [
  [/^u_scene/, "3D scenes and post-processing"],
  [/^u_(pyramid|convolutionPyramid)\d/, "convolution pyramids"],
  [/^u_flood\d/, "jump flooding"],
] as const;

function unboundWarning(sampler: string, span?: Span): Diagnostic {
  const [, feature] = UNSUPPORTED.find(([pattern]) => pattern.test(sampler)) ?? [];
  return feature
    ? fail(messages.unsupportedSampler(sampler, feature), span)
    : warning(messages.unboundSampler(sampler), span);
}

const readPass = ({ file, macro }: PassKey, options: ProjectOptions): ShaderText =>
  readShaderText(file, { ...options, defines: { ...options.defines, ...(macro && { [macro]: "1" }) } });

/** Compiles one pass, and notes the buffers of the same file that its samplers name. */
function compilePass(
  key: PassKey,
  text: ShaderText,
  options: ProjectOptions,
  buffers: Map<string, PassKey>,
): CompiledPass {
  const { file } = key;
  const { channels, parameters, hasKeyboard } = text.directives;
  const place = { self: nameOfPass(key), exists: (path: string) => options.read?.(path) !== undefined };

  const declaredBinding = (name: string, span: Span): Binding | undefined => {
    const selector = name.replace(/^u_buffer(\d+)$/, "BUFFER_$1").replace(/^u_doubleBuffer(\d+)$/, "DOUBLE_BUFFER_$1");
    const comment = commentAfter(span);
    if (selector !== name && text.tested.has(selector)) {
      if (/^(\d+x\d+|\d*\.\d+)$/.test(comment)) fail(messages.sizedBuffer(name), span);
      const buffer = { file, macro: selector };
      buffers.set(nameOfPass(buffer), buffer);
      return { source: { kind: "pass", name: nameOfPass(buffer) }, dimension: "2d", sampler: LINEAR };
    }
    if (name === "backbuffer") return bindingOfPath("self", place);
    const isFile = /^\S+\.(png|jpe?g|gif|webp|tiff?|avif|mp4|webm|ogv)$/i.test(comment);
    return isFile ? bindingOfPath(beside(span.file, comment), { ...place, span }) : undefined;
  };

  const bindingOf = (name: string, declaration?: Span): Binding | undefined => {
    const [override, directive] = [overrideFor(name, options.channels), channels.get(name)];
    const path = override ? normalize(override) : directive?.path;
    if (path === undefined) return name === "iKeyboard" ? KEYBOARD : declaration && declaredBinding(name, declaration);
    const binding = bindingOfPath(path, {
      ...place,
      isCube: directive?.isCube,
      span: override ? undefined : directive?.span,
    });
    return { ...binding, sampler: { ...binding.sampler, ...directive?.sampler } };
  };
  const declarations = hasKeyboard ? keyboardDeclarations() : [];
  return new CompiledPass({ ...text, file, host: "editor", parameters, declarations, bindingOf });
}

export const compileShader = (file: SourceFile, options: ProjectOptions): CompiledPass =>
  compilePass({ file }, readShaderText(file, options), options, new Map());

/** glslViewer draws its buffers by number, and then its double buffers. */
const rankOf = ({ macro }: PassKey): number =>
  macro ? Number(macro.replace(/\D+/, "")) + (macro.startsWith("DOUBLE") ? 1e9 : 0) : -1;

/** Finds a project's passes by following what each one reads. */
class PassFinder {
  /** A pass comes after those that it reads, except around a cycle. */
  readonly finished: { readonly key: PassKey; readonly pass: Pass; readonly compiled: CompiledPass }[] = [];
  readonly warnings: Diagnostic[] = [];
  private readonly root: SourceFile;
  private readonly options: ProjectOptions;
  private readonly errors = new ErrorList();
  private readonly buffers = new Map<string, PassKey>();
  private readonly seen = new Set<string>();

  constructor(root: SourceFile, options: ProjectOptions) {
    this.root = root;
    this.options = options;
    this.seen.add(nameOfPass({ file: root }));
    this.errors.attempt(() => this.visit({ file: root }, "image"));
    this.errors.throwIfAny();
  }

  private visit(key: PassKey, target: Pass["target"]): void {
    const options = key.file === this.root ? this.options : { ...this.options, channels: {} };
    const text = readPass(key, options);
    const compiled = this.errors.attempt(() => compilePass(key, text, options, this.buffers));
    if (!compiled) {
      // Its directives still tell of other shaders, which may have errors of their own.
      for (const { path, span } of text.directives.channels.values())
        if (path && isShaderPath(path)) this.follow(path, span);
      return;
    }
    const pass = compiled.toPass(nameOfPass(key), target);
    for (const { texture, source } of pass.channels) {
      const declaration = compiled.samplers.get(texture.name)?.span;
      const span = declaration?.file.name === HOST_FILE ? undefined : declaration;
      if (source.kind === "pass") this.follow(source.name, span);
      else if (source.kind === "none") this.warnings.push(unboundWarning(texture.name, span));
    }
    this.finished.push({ key, pass, compiled });
  }

  private follow(name: string, span?: Span): void {
    if (this.seen.has(name)) return;
    this.errors.attempt(() => {
      if (this.seen.add(name).size > MOST_PASSES) fail(messages.tooManyPasses(MOST_PASSES));
      this.visit(this.buffers.get(name) ?? { file: readShader(name, this.options, span) }, "buffer");
    });
  }
}

export function loadShaderFiles(root: SourceFile, options: ProjectOptions): Program {
  const { finished, warnings } = new PassFinder(root, options);
  const own = finished.flatMap(({ key, compiled }) => (key.file === root ? [...compiled.samplers.keys()] : []));
  checkOverrides([...channelNames(10), ...own], options.channels);
  const inOrder = [...finished.slice(0, -1).sort((a, b) => rankOf(a.key) - rankOf(b.key)), ...finished.slice(-1)];
  return assemble(
    inOrder.map(({ pass }) => pass),
    inOrder.map(({ compiled }) => compiled),
    warnings,
  );
}
