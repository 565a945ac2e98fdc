/** Every constant that trades speed against something else. */
export const TUNING = {
  /** A run of operands this long becomes data, and is pruned. Shorter ones are straight-line code. */
  leastMembers: 12,
  /** A sharp union takes in the unions inside it if it has this many of them, with this many primitives in each. */
  leastNestedUnions: 12,
  leastNestedLeaves: 5,
  /** Members are all placed and painted in one way if this many of them, spread evenly, have this many structures. */
  sampledMembers: 64,
  mostStructures: 24,
  /** A rotated form this deep, with at most this many primitives for each level, is bounded part by part. */
  leastTightenedDepth: 4,
  tightenedLeavesPerLevel: 16,
  /** A member this many times the median size stays out of its group's grid. */
  giantSize: 12,
  /** In straight-line code, an operand that costs this many spheres is skipped where its box is too far to matter. */
  guardedCost: 6,

  /** Finer cells have shorter lists, but a packet of pixels walks the list of every cell that it touches. */
  cellsPerMember: 64,
  leastCells: 4096,
  mostCells: 2 ** 22,
  /** The band around a group may multiply its cells by this much before they are made coarser. */
  marginGrowth: 8,
  /** Where shapes pile up, refinement stops before a group's lists pass this many entries. */
  mostEntries: 2 ** 24,
  /** A point takes its cell's stored bound, and walks no list, where that clears the band by this many cell sides. */
  freeStep: 0.1,
  /** Near lists are exact this many cell sides from the surface, at least. More makes them longer, and steps longer. */
  nearMargin: 0.15,

  /** An exported scene of this many primitives or fewer is straight-line code, which WebGL 1 can run. */
  mostLeavesAsCode: 64,
  /** In a larger one, each box of a group's tree holds this many members or smaller boxes. */
  treeBranching: 6,
  /** A point this share of a box's longest side beyond the band takes the distance to the box. */
  guardMargin: 0.1,

  /** A view ray has arrived when the field is below this share of the way that it has come. */
  hitTolerance: 5e-4,
  viewSteps: 256,
  /** How fast a view ray trusts the trend of the field, to step further than it is sure of. 0 is plain sphere tracing. */
  relaxation: 0.3,
  shadowSteps: 96,
  /** The least step of a shadow ray, as a share of the penumbra's width there. */
  shadowStride: 0.25,
  /** A shadow ray starts this share of the band from its surface, and is fully blocked this far into a penumbra. */
  shadowStart: 0.1,
  umbra: 0.12,
  occlusionSamples: 4,
  /** Occlusion and penumbras reach this share of the scene's size. Pruned fields are exact that far out. */
  band: 0.12,
} as const;
