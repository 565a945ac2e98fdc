/** Projects made of GLSL files: one shader, a VS Code folder, or a glslViewer file with buffers. */
import { type Diagnostic, fail, warning } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/project.ts";
import type { SourceFile, Span } from "../diagnostics/span.ts";
import { HOST_FILE } from "../glsl/lower/symbols.ts";
import type { Pass, Program } from "../ir/program.ts";
import { LINEAR } from "../ir/samplers.ts";
import { assemble } from "./assemble.ts";
import { type Binding, bindingOfPath, checkOverrides, KEYBOARD, overrideFor } from "./channels.ts";
import { channelNames, keyboardDeclarations } from "./conventions.ts";
import { readShaderText } from "./dialect.ts";
import { beside, normalize, readShader } from "./files.ts";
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

/** Compiles one pass, and notes the buffers of the same file that its samplers name. */
export function compileFile(key: PassKey, options: ProjectOptions, buffers = new Map<string, PassKey>()): CompiledPass {
  const { file, macro } = key;
  const text = readShaderText(file, { ...options, defines: { ...options.defines, ...(macro && { [macro]: "1" }) } });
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

/** glslViewer draws its buffers by number, and then its double buffers. */
const rankOf = ({ macro }: PassKey): number =>
  macro ? Number(macro.replace(/\D+/, "")) + (macro.startsWith("DOUBLE") ? 1e9 : 0) : -1;

export function loadShaderFiles(root: SourceFile, options: ProjectOptions): Program {
  const buffers = new Map<string, PassKey>();
  const seen = new Set<string>();
  const finished: { key: PassKey; pass: Pass; compiled: CompiledPass }[] = [];

  const warnings: Diagnostic[] = [];
  const samplers = channelNames(10);

  // A pass runs after those that it reads, except around a cycle.
  const visit = (key: PassKey): void => {
    const target = seen.size === 0 ? "image" : "buffer";
    if (seen.add(nameOfPass(key)).size > MOST_PASSES) fail(messages.tooManyPasses(MOST_PASSES));
    const compiled = compileFile(key, key.file === root ? options : { ...options, channels: {} }, buffers);
    const pass = compiled.toPass(nameOfPass(key), target);
    if (key.file === root) samplers.push(...compiled.samplers.keys());

    for (const { texture, source } of pass.channels) {
      const declaration = compiled.samplers.get(texture.name)?.span;
      const span = declaration?.file.name === HOST_FILE ? undefined : declaration;
      if (source.kind === "none") {
        const [, feature] = UNSUPPORTED.find(([pattern]) => pattern.test(texture.name)) ?? [];
        if (feature) fail(messages.unsupportedSampler(texture.name, feature), span);
        warnings.push(warning(messages.unboundSampler(texture.name), span));
      } else if (source.kind === "pass" && !seen.has(source.name)) {
        visit(buffers.get(source.name) ?? { file: readShader(source.name, options, span) });
      }
    }

    finished.push({ key, pass, compiled });
  };
  visit({ file: root });
  checkOverrides(samplers, options.channels);

  const inOrder = [...finished.slice(0, -1).sort((a, b) => rankOf(a.key) - rankOf(b.key)), ...finished.slice(-1)];
  return assemble(
    inOrder.map(({ pass }) => pass),
    inOrder.map(({ compiled }) => compiled),
    warnings,
  );
}
