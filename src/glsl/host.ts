import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { Span } from "../diagnostics/span.ts";
import type { Constant, IrFunction, Texture, Variable } from "../ir/nodes.ts";
import { has, type Language } from "./language.ts";

/** The name of the source text that the language and the host supply. */
export const HOST_FILE = "<built-in>";

/** What the program around a shader supplies. */
export interface Host {
  readonly language: Language;
  /** True if the host's own text sets the default precisions. */
  readonly setsPrecision: boolean;
  /** GLSL that declares a name. It is compiled only if the shader uses that name without declaring it. */
  readonly declarations: ReadonlyMap<string, string>;
  /** The texture behind a sampler uniform. */
  textureOf(name: string, dimension: Texture["dimension"], declaration: Span): Texture;
}

/** A compiled source text. It need not have an entry point. */
export interface Unit {
  /** Each name's overloads, without those that take samplers. */
  readonly functions: ReadonlyMap<string, readonly IrFunction[]>;
  /** `void ()`: gives globals their initial values, and must run before any other function. */
  readonly initialize: IrFunction;
  readonly uniforms: readonly { readonly variable: Variable; readonly initial?: Constant }[];
  /** The globals that an entry point sets first, `gl_FragCoord` among them. */
  readonly varyings: readonly Variable[];
  /** The globals that hold the pixel's colour, from location 0 on. */
  readonly outputs: readonly Variable[];
  readonly warnings: readonly Diagnostic[];
}

const constants = (values: Record<string, number>): Record<string, string> =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [`gl_${name}`, `const int gl_${name} = ${value};`]));

/** The language's own variables. The limits are the least that WebGL 2 promises. */
export function builtinDeclarations(language: Language): Record<string, string> {
  return {
    gl_FragCoord: "in vec4 gl_FragCoord;",
    gl_PointCoord: "in vec2 gl_PointCoord;",
    gl_FrontFacing: "const bool gl_FrontFacing = true;",
    gl_DepthRangeParameters: "struct gl_DepthRangeParameters { float near, far, diff; };",
    gl_DepthRange: "const gl_DepthRangeParameters gl_DepthRange = gl_DepthRangeParameters(0., 1., 1.);",
    ...constants({ MaxVertexAttribs: 16, MaxVertexUniformVectors: 256, MaxFragmentUniformVectors: 224 }),
    ...constants({ MaxVertexTextureImageUnits: 16, MaxTextureImageUnits: 16, MaxCombinedTextureImageUnits: 32 }),
    ...constants({ MaxDrawBuffers: language.version === 100 ? 1 : 4 }),
    ...(has(language, 100) && {
      gl_FragColor: "out vec4 gl_FragColor;",
      gl_FragData: "out vec4 gl_FragData[gl_MaxDrawBuffers];",
      gl_FragDepthEXT: "float gl_FragDepthEXT;",
      ...constants({ MaxVaryingVectors: 15 }),
    }),
    ...(has(language, 300) && {
      gl_FragDepth: "float gl_FragDepth;",
      ...constants({ MaxVertexOutputVectors: 16, MaxFragmentInputVectors: 15 }),
      ...constants({ MinProgramTexelOffset: -8, MaxProgramTexelOffset: 7 }),
    }),
  };
}
