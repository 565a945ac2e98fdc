import { readdirSync, readFileSync } from "node:fs";

const FENCED = /^```(.*)\n([\s\S]*?)^```$/gm;

/**
 * The manual. A word after a sample's language, which readers do not see, is the file to save it as, `page` for a script
 * that runs in a browser, or `skip` for one that needs a network or a cluster.
 */
export const PAGES = ["README.md", "CHANGELOG.md", ...readdirSync("docs").map((name) => `docs/${name}`)]
  .filter((path) => path.endsWith(".md"))
  .map((path) => {
    const text = readFileSync(path, "utf8");
    const samples = Array.from(text.matchAll(FENCED), ([, info, code]) => {
      const [language, mark] = info.split(" ");
      return { language, mark, code };
    });
    return { path, samples: samples.filter(({ mark }) => mark !== "skip"), prose: text.replace(FENCED, "") };
  });

export const isForBrowser = ({ language, mark }) => language === "html" || mark === "page";
