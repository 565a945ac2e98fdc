import { build as esbuild } from "esbuild";
import { build as rolldown } from "rolldown";

/** Each gives the minified files that a user's build makes of a module at the project's root. */
export const BUNDLERS = {
  async esbuild(contents, platform) {
    const stdin = { contents, resolveDir: "." };
    const { outputFiles } = await esbuild({
      stdin,
      platform,
      bundle: true,
      minify: true,
      format: "esm",
      write: false,
      logLevel: "error",
    });
    return outputFiles.map(({ text }) => text);
  },
  async rolldown(source, platform) {
    const entry = {
      name: "entry",
      resolveId: (id) => (id === "entry" ? id : null),
      load: (id) => (id === "entry" ? source : null),
    };
    const { output } = await rolldown({
      input: "entry",
      plugins: [entry],
      platform,
      write: false,
      output: { minify: true },
    });
    return output.map(({ code }) => code);
  },
};
