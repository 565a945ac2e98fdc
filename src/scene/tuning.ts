/** Every constant that trades speed against something else. */

/** A run of operands this long becomes data, and is pruned. Shorter ones are straight-line code. */
export const leastMembers = 12;
/** A sharp union takes in the unions inside it if it has this many of them, with this many primitives in each. */
export const leastNestedUnions = 12;
export const leastNestedLeaves = 5;
/** Members are all placed and painted in one way if this many of them, spread evenly, have this many structures. */
export const sampledMembers = 64;
export const mostStructures = 24;
/** A rotated form this deep, with at most this many primitives for each level, is bounded part by part. */
export const leastTightenedDepth = 4;
export const tightenedLeavesPerLevel = 16;
/** A member this many times the median size stays out of its group's grid. */
export const giantSize = 12;
/** In straight-line code, an operand that costs this many spheres is skipped where its box is too far to matter. */
export const guardedCost = 6;

/** Finer cells have shorter lists, but a packet of pixels walks the list of every cell that it touches. */
export const cellsPerMember = 64;
/** A page prunes on its one thread and draws on a GPU, so a group that it must prune for each frame gets fewer. */
export const cellsPerMovingMemberOnPage = 8;
/** Each level cuts a cell's side in this many. Two is less work, where its eight pieces fill a packet, as on a page. */
export const branching = 4;
export const branchingOnPage = 2;
export const leastCells = 4096;
export const mostCells = 2 ** 22;
/** The band around a group may multiply its cells by this much before they are made coarser. */
export const marginGrowth = 8;
/** Where shapes pile up, refinement stops before a group's lists pass this many entries. */
export const mostEntries = 2 ** 24;
/** A point takes its cell's stored bound, and walks no list, where that clears the band by this many cell sides. */
export const freeStep = 0.1;
/** Near lists are exact this many cell sides from the surface, at least. More makes them longer, and steps longer. */
export const nearMargin = 0.15;

/** An exported scene of this many primitives or fewer is straight-line code, which WebGL 1 can run. */
export const mostLeavesAsCode = 64;
/** In a larger one, each box of a group's tree holds this many members or smaller boxes. */
export const treeBranching = 6;
/** A point this share of a box's longest side beyond the band takes the distance to the box. */
export const guardMargin = 0.1;

/** A view ray has arrived when the field is below this share of the way that it has come. */
export const hitTolerance = 5e-4;
export const viewSteps = 256;
/** How fast a view ray trusts the trend of the field, to step further than it is sure of. 0 is plain sphere tracing. */
export const relaxation = 0.3;
export const shadowSteps = 96;
/** The least step of a shadow ray, as a share of the penumbra's width there. */
export const shadowStride = 0.25;
/** A shadow ray starts this share of the band from its surface, and is fully blocked this far into a penumbra. */
export const shadowStart = 0.1;
export const umbra = 0.12;
export const occlusionSamples = 4;
/** Occlusion and penumbras reach this share of the scene's size. Pruned fields are exact that far out. */
export const band = 0.12;
