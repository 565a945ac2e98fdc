// npm run bench [-- PART...]. Run nothing else meanwhile.
import { cpus } from "node:os";

const PARTS = {
  shaders: async () => ({ shaders: await (await import("./shaders.mjs")).benchShaders() }),
  scenes: async () => ({ crowds: await (await import("./scenes.mjs")).benchScenes() }),
  meshes: async () => (await import("./mesh.mjs")).benchMeshes(),
  web: async () => (await import("./web.mjs")).benchWeb(),
  studio: async () => ({ examples: await (await import("./studio.mjs")).benchStudio() }),
  growth: async () => (await import("./growth.mjs")).benchGrowth(),
};

const asked = process.argv.slice(2);
const unknown = asked.find((part) => !Object.hasOwn(PARTS, part));
if (unknown) throw new Error(`"${unknown}" is none of ${Object.keys(PARTS).join(", ")}`);

console.log(`${cpus().length} x ${cpus()[0].model}, Node ${process.versions.node}`);
for (const part of asked.length > 0 ? asked : Object.keys(PARTS)) {
  for (const [name, table] of Object.entries(await PARTS[part]())) {
    console.log(`\n${part}: ${name}`);
    console.table(table);
  }
}
