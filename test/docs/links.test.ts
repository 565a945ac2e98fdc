import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { PAGES } from "./pages.ts";

const anchorsOf = (path) =>
  Array.from(PAGES.find((page) => page.path === path).prose.matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

const linksOf = ({ path, prose }) =>
  Array.from(prose.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g), ([, file, anchor]) => ({
    from: path,
    to: file ? join(dirname(path), file) : path,
    anchor,
  }));

test("every link leads to a file, and to a heading in it", () => {
  const isBroken = ({ to, anchor }) => !existsSync(to) || (anchor && !anchorsOf(to).includes(anchor));
  expect(PAGES.flatMap(linksOf).filter(isBroken)).toEqual([]);
});

test("the README leads to every page", () => {
  const [readme, ...others] = PAGES;
  const linked = linksOf(readme).map(({ to }) => to);
  expect(others.map(({ path }) => path).filter((path) => !linked.includes(path))).toEqual([]);
});
