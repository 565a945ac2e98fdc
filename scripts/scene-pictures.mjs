// Draws the catalogue and the example scenes into docs/images, and writes docs/shapes.md.
//   npm run pictures:scenes [-- NAME...]
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { plane, scene, union } from "../dist/index.js";
import { compileScene } from "../dist/node/index.js";
import { CATALOGUE, shapeOf } from "./catalogue.mjs";

const wanted = process.argv.slice(2);

async function draw(folder, name, size, source) {
  if (wanted.length > 0 && !wanted.includes(name) && !wanted.includes(folder)) return;
  const shader = await compileScene(source);
  mkdirSync(`docs/images/${folder}`, { recursive: true });
  writeFileSync(
    `docs/images/${folder}/${name}.webp`,
    await shader.renderImage({ ...size, format: "webp", quality: 85 }),
  );
  shader.dispose();
}

/** Parts that have no colour of their own are red. */
function onDisplay(source) {
  const shape = shapeOf(
    source.includes(".color(") ? source.replace("box(1.4)", "$&.color('#df4955')") : `${source}.color('#df4955')`,
  );
  return scene({ shape: union([shape, plane({ height: shape.bounds().min[1] })]), samples: 9 });
}

const page = [
  "# Shapes and operators",
  "",
  "Each picture is drawn from the code beside it, by `npm run pictures:scenes`. [Scenes](scenes.md) describes the calls.",
];
for (const [heading, entries] of Object.entries(CATALOGUE)) {
  page.push("", `## ${heading}`, "", "| | Name | Example |", "|---|---|---|");
  for (const [name, source] of Object.entries(entries)) {
    await draw("shapes", name, { width: 200, height: 150 }, onDisplay(source));
    page.push(`| ![${name}](images/shapes/${name}.webp) | ${name} | \`${source.replaceAll("'", '"')}\` |`);
  }
}
writeFileSync("docs/shapes.md", `${page.join("\n")}\n`);

for (const file of readdirSync("examples/scenes")) {
  const size = /^\d/.test(file) ? { width: 480, height: 270 } : { width: 960, height: 540 };
  await draw("scenes", file.replace(".ts", ""), size, `examples/scenes/${file}`);
}
