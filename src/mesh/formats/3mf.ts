import { Zip, ZipDeflate } from "fflate";
import { boundsOfPoints } from "../field.ts";
import type { Mesh } from "../mesh.ts";
import { withZUp } from "./axes.ts";
import { exactly, linesOf, utf8Of } from "./pieces.ts";

const XML = '<?xml version="1.0" encoding="UTF-8"?>\n';
const MODEL_PATH = "3D/3dmodel.model";

const CONTENT_TYPES = `${XML}<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>
</Types>\n`;

const RELATIONSHIPS = `${XML}<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
<Relationship Id="model" Target="/${MODEL_PATH}" Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/>
</Relationships>\n`;

/** The distinct colours, and each wedge's place among them. */
function paletteOf(colors: Uint8Array): { palette: string[]; places: Uint32Array } {
  const known = new Map<number, number>();
  const places = new Uint32Array(colors.length / 3).map((_, wedge) => {
    const color = (colors[3 * wedge] << 16) | (colors[3 * wedge + 1] << 8) | colors[3 * wedge + 2];
    const place = known.get(color) ?? known.size;
    known.set(color, place);
    return place;
  });
  return {
    palette: Array.from(known.keys(), (color) => `#${color.toString(16).padStart(6, "0").toUpperCase()}`),
    places,
  };
}

function* modelOf({ positions: yUp, triangles, wedges }: Mesh): Generator<string> {
  const positions = withZUp(yUp);
  const colors = wedges.colors && paletteOf(wedges.colors);
  const three = (names: string | string[], first: number, wordOf: (index: number) => string | number): string =>
    ` ${names[0]}="${wordOf(3 * first)}" ${names[1]}="${wordOf(3 * first + 1)}" ${names[2]}="${wordOf(3 * first + 2)}"`;
  const colorsOf = (face: number): string =>
    colors ? ` pid="2"${three(["p1", "p2", "p3"], face, (i) => colors.places[wedges.triangles[i]])}` : "";

  yield `${XML}<model unit="millimeter" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02" `;
  yield 'xmlns:m="http://schemas.microsoft.com/3dmanufacturing/material/2015/02">\n';
  yield '<metadata name="Application">Marchlight</metadata>\n<resources>\n';
  if (colors) {
    yield '<m:colorgroup id="2">\n';
    yield* linesOf(colors.palette.length, (i) => `<m:color color="${colors.palette[i]}"/>`);
    yield "</m:colorgroup>\n";
  }
  yield `<object id="1" type="model"${colors ? ' pid="2" pindex="0"' : ""}>\n<mesh>\n<vertices>\n`;
  yield* linesOf(positions.length / 3, (vertex) => `<vertex${three("xyz", vertex, (i) => exactly(positions[i]))}/>`);
  yield "</vertices>\n<triangles>\n";
  yield* linesOf(
    triangles.length / 3,
    (face) => `<triangle${three(["v1", "v2", "v3"], face, (i) => triangles[i])}${colorsOf(face)}/>`,
  );
  // A printer's build volume starts at the origin.
  const shift = boundsOfPoints(positions).min.map((least) => exactly(-least));
  yield "</triangles>\n</mesh>\n</object>\n</resources>\n";
  yield `<build>\n<item objectid="1" transform="1 0 0 0 1 0 0 0 1 ${shift.join(" ")}"/>\n</build>\n</model>\n`;
}

export function* encode(mesh: Mesh): Generator<Uint8Array> {
  const pieces: Uint8Array[] = [];
  const zip = new Zip((error, piece) => {
    if (error) throw error;
    pieces.push(piece);
  });
  const parts = { "[Content_Types].xml": [CONTENT_TYPES], "_rels/.rels": [RELATIONSHIPS], [MODEL_PATH]: modelOf(mesh) };
  for (const [path, text] of Object.entries(parts)) {
    const file = new ZipDeflate(path, { level: 3 });
    // A fixed date, so that equal meshes are equal files.
    file.mtime = new Date(2000, 0, 1);
    zip.add(file);
    for (const piece of text) {
      file.push(utf8Of(piece));
      yield* pieces.splice(0);
    }
    file.push(new Uint8Array(), true);
  }
  zip.end();
  yield* pieces;
}
