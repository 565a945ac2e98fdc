const short = (n: number, digits = 3): string => String(Number(n.toPrecision(digits)));

const GIVE_BOUNDS = "Choose the part to mesh with --bounds x0,y0,z0,x1,y1,z1";

export const badBounds = (): string =>
  "The bounds must be six numbers, x0,y0,z0,x1,y1,z1: the lowest corner of a box, and then its highest.";

export const tooFine = (cellSize: number, reach: number): string =>
  `Cells ${short(cellSize)} wide are too small for 32-bit numbers at ${short(reach)} from the origin. ` +
  "Lower the resolution, or move the shape nearer to the origin.";

export const tooManyTriangles = (limit: number): string =>
  `The mesh needs more than ${limit.toLocaleString("en-US")} triangles. Lower the resolution, or raise the tolerance.`;

export const tooMuchSurface = (): string =>
  "The surface is too large to hold at this resolution. Lower the resolution, or mesh a part of it with --bounds.";

export const endless = (name: string, reach: number, subject?: Record<"min" | "max", readonly number[]>): string =>
  `The solid of ${name} reaches more than ${reach} from the origin, as a ground plane or an endless repetition does. ` +
  `${GIVE_BOUNDS}; the mesh is capped there.` +
  (subject
    ? ` Everything but its planes lies within --bounds ${[...subject.min, ...subject.max].map((n) => short(n, 4))}`
    : "");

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

export const notAMesh = (): string =>
  "This is not a mesh. Pass the awaited result of meshScene, meshShader or meshFile.";

export const summary = (
  path: string | undefined,
  triangles: number,
  volume: number,
  { width, height, depth }: Record<"width" | "height" | "depth", number>,
): string =>
  `Wrote ${path ?? "to standard output"}: ${triangles.toLocaleString("en-US")} triangles, volume ${short(volume, 5)}, ` +
  `${short(width, 4)} wide, ${short(height, 4)} high, ${short(depth, 4)} deep`;

export const meshing = (name: string): string => `Meshing ${name}`;

export const sceneHasNoFunctions = (): string =>
  "--function and --color-function name functions of a shader, but this is a scene.";

export const shaderField = (name: string | undefined): string => (name ? `\`${name}\`` : "the shader's field");

export const sceneField = (): string => "the scene";

export const noColorFunction = (name: string, candidates: readonly string[]): string =>
  `The shader has no \`vec3 ${name}(vec3 position)\` to take colours from.` +
  (candidates.length > 0 ? ` These would do: ${candidates.join(", ")}.` : "");
