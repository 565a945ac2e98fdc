/** Bounds on source text, far above real use. They keep a refusal quick, and every recursive pass within the stack. */
export const LIMITS = {
  /** In one file. */
  characters: 8_000_000,
  /** Read from files or produced by macros, in one pass of a project. */
  tokens: 1_000_000,
  tokenLength: 1024,
  includeDepth: 64,
  /** Of macros, expressions or statements. A chain of `else if` or of binary operators is one level. */
  nesting: 256,
  structNesting: 16,
  members: 256,
  parameters: 256,
  uniforms: 4096,
  /** Of branches, loops and calls together, from any function down. */
  depth: 400,
  /** The scalars in one value. */
  valueSize: 65_536,
  /** The scalars in the values of all expressions. */
  work: 4_000_000,
  /** Copies of functions, one for each combination of sampler arguments. */
  instances: 4096,
} as const;

/** The work for each part of an aggregate that is compared or chosen, which is written out part by part. */
export const AGGREGATE_WEIGHT = 64;
