const short = (n: number): string => String(Number(n.toPrecision(3)));

const GIVE_BOUNDS = "Choose the part to mesh with --bounds x0,y0,z0,x1,y1,z1";

export const badBounds = (): string =>
  "The bounds must be six numbers, x0,y0,z0,x1,y1,z1: the lowest corner of a box, and then its highest.";

export const tooFine = (cellSize: number, reach: number): string =>
  `Cells ${short(cellSize)} wide are too small for 32-bit numbers at ${short(reach)} from the origin. ` +
  "Lower the resolution, or move the shape nearer to the origin.";

export const tooManyTriangles = (limit: number): string =>
  `The mesh needs more than ${limit.toLocaleString("en-US")} triangles. Lower the resolution, or raise the tolerance.`;

export const endless = (name: string, reach: number): string =>
  `The solid of ${name} reaches more than ${reach} from the origin, as a ground plane or an endless repetition does. ` +
  `${GIVE_BOUNDS}; the mesh is capped there.`;

export const unbounded = (name: string): string =>
  `No end of the solid of ${name} was found. ${GIVE_BOUNDS}; the mesh is capped there.`;

export const nothingFound = (name: string, least: number): string =>
  Number.isFinite(least)
    ? `The mesh is empty: ${name} is not negative anywhere that was searched, so it has no inside. Its least value ` +
      `was ${short(least)}. A shape without thickness needs some; for a small or distant one, give --bounds.`
    : `The mesh is empty: ${name} gives no finite number anywhere that was searched.`;

export const empty = (name: string, hasBounds: boolean, cellSize: number): string =>
  `The mesh is empty: ${name} is not negative at any point of the grid. ` +
  (hasBounds ? "Either the solid lies outside the bounds, or it" : "The solid") +
  ` is thinner than a cell (${short(cellSize)}) and needs a higher resolution.`;

export const unknownFormat = (given: string, formats: readonly string[]): string =>
  `Cannot tell a mesh format from \`${given}\`. The formats are ${formats.join(", ")}.`;
