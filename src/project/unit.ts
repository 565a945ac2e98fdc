/** One pass's code, compiled, with what its uniforms and samplers are bound to. */
import { type Diagnostic, fail } from "../diagnostics/diagnostic.ts";
import * as messages from "../diagnostics/messages/project.ts";
import type { SourceFile, Span } from "../diagnostics/span.ts";
import { compile } from "../glsl/compile.ts";
import type { Unit } from "../glsl/host.ts";
import type { Language } from "../glsl/language.ts";
import type { Preprocessed } from "../glsl/preprocess/preprocessor.ts";
import { numbersOf, zeroOf } from "../ir/constants.ts";
import type { IrFunction, Variable } from "../ir/nodes.ts";
import type { Channel, Input, InputSource, Pass, ProgramParameter } from "../ir/program.ts";
import { NEAREST } from "../ir/samplers.ts";
import { isBasic, nameOf, sizeOf } from "../ir/types.ts";
import { reachOf } from "../ir/walk.ts";
import { type Binding, textureOf } from "./channels.ts";
import { channelOf, conventionalSource, hostDeclarations, isLoadedFlag } from "./conventions.ts";
import { withMacroEntry } from "./dialect.ts";
import { ENTRY_INPUTS, entryOf } from "./entry.ts";

export interface ProjectUnit extends Pick<Unit, "functions" | "initialize" | "warnings"> {
  /** What a function needs, with all that it calls. The parameters are all of the unit's. */
  bindingsOf(
    root: IrFunction,
  ): Pick<Pass, "inputs" | "channels"> & { readonly parameters: readonly ProgramParameter[] };
}

interface PassSource extends Preprocessed {
  readonly file: SourceFile;
  readonly language: Language;
  readonly host: "site" | "editor";
  readonly declarations?: Iterable<[string, string]>;
  /** Those that directives declare. */
  readonly parameters?: ReadonlyMap<string, ProgramParameter>;
  bindingOf(sampler: string, declaration?: Span): Binding | undefined;
}

export class CompiledPass implements ProjectUnit {
  readonly functions: Unit["functions"];
  readonly initialize: IrFunction;
  readonly warnings: readonly Diagnostic[];
  readonly parameters: ProgramParameter[];
  /** Every sampler that the shader declares or mentions, and where. */
  readonly samplers = new Map<string, { readonly channel: Channel; readonly span: Span }>();
  private readonly source: PassSource;
  private readonly unit: Unit;
  private readonly sources = new Map(ENTRY_INPUTS);

  constructor(source: PassSource) {
    const { language, host, declarations = [], parameters = new Map<string, ProgramParameter>() } = source;
    this.source = source;
    this.unit = compile(withMacroEntry(source), {
      language,
      setsPrecision: host === "site" || language.isMixed,
      declarations: new Map([
        ...hostDeclarations(host, (name) => source.bindingOf(name)?.dimension ?? "2d"),
        ...declarations,
        ...Array.from(parameters.values(), ({ name, type }) => [name, `uniform ${nameOf(type)} ${name};`] as const),
      ]),
      textureOf: (uniform, dimension, span) => this.bind(channelOf(uniform), dimension, span).texture,
    });
    this.functions = this.unit.functions;
    this.initialize = this.unit.initialize;
    this.warnings = [...source.warnings, ...this.unit.warnings];
    this.parameters = [...parameters.values()];
    for (const { variable, initial } of this.unit.uniforms) {
      const { name, type } = variable;
      const declared = parameters.get(name);
      if (declared && declared.type !== type)
        fail(messages.parameterConflict(name, nameOf(declared.type), nameOf(type)), variable.span);
      const conventional = declared ? undefined : this.conventionalSourceOf(variable);
      this.sources.set(variable, conventional ?? { kind: "parameter", name });
      const numbers = isLoadedFlag(name) ? [1] : numbersOf(initial ?? zeroOf(type));
      if (!conventional && !declared) this.parameters.push({ name, type, initial: numbers });
    }
  }

  bindingsOf(root: IrFunction): ReturnType<ProjectUnit["bindingsOf"]> {
    const { uniforms, textures } = reachOf(root);
    const inputs = [...uniforms].flatMap((uniform): Input[] => {
      const source = this.sources.get(uniform);
      return source ? [{ uniform, source }] : [];
    });
    const measured = inputs.flatMap(({ source }) => (source.kind === "textureSizes" ? source.textures : []));
    const channels = [...this.samplers.values()]
      .map(({ channel }) => channel)
      .filter(
        ({ texture, source }) => textures.has(texture) || (measured.includes(texture.name) && source.kind !== "none"),
      );
    return { inputs, channels, parameters: this.parameters };
  }

  toPass(name: string, target: Pass["target"]): Pass {
    const { file } = this.source;
    const isPlaying = (channel: number): boolean => this.source.bindingOf(`iChannel${channel}`)?.source.kind === "live";
    const entry = entryOf(this.unit, target === "cube", isPlaying, { file, start: 0, end: 0 });
    const { inputs, channels } = this.bindingsOf(entry.main);
    return { name, target, entry, inputs, channels };
  }

  private conventionalSourceOf({ name, type, span }: Variable): InputSource | undefined {
    const source = conventionalSource(name, (sampler) => this.samplers.has(sampler));
    if (source?.kind !== "textureSizes") return isBasic(type) ? source : undefined;
    // A shader can ask for the size of a channel that it never names.
    const textures = source.textures.slice(0, Math.ceil(sizeOf(type) / 3));
    for (const texture of textures) {
      const binding = this.source.bindingOf(texture);
      if (binding && span && !this.samplers.has(texture)) this.bind(texture, binding.dimension, span);
    }
    return { kind: "textureSizes", textures };
  }

  private bind(name: string, dimension: Binding["dimension"], span: Span): Channel {
    const binding = this.source.bindingOf(name, span) ?? { source: { kind: "none" }, dimension, sampler: NEAREST };
    if (binding.dimension !== dimension) fail(messages.wrongDimension(name, dimension, binding.dimension), span);
    const channel = this.samplers.get(name)?.channel ?? { texture: textureOf(name, binding), source: binding.source };
    this.samplers.set(name, { channel, span: binding.span ?? span });
    return channel;
  }
}
