// The notices that a bundle owes to the packages inside it.
import { existsSync, readdirSync, readFileSync } from "node:fs";

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  const heading = `${name} ${version} (${license}), unchanged, from https://www.npmjs.com/package/${name}`;
  return `${heading}\n\n${file ? readFileSync(`${folder}/${file}`, "utf8") : ""}`;
}

/** `paths` are those of the bundle's source files. A bundler lists its own stand-ins among them. */
export function licencesOf(paths) {
  const folders = paths
    .filter(existsSync)
    .flatMap((path) => /.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(path) ?? []);
  return [...new Set(folders)].sort().map(noticeOf).join("\n\n");
}

/** The same as a comment that minifiers keep, for a file that may be copied by itself. */
export function bannerOf(paths) {
  const licences = licencesOf(paths);
  return licences && `/*! ${licences.replaceAll("*/", "* /")}*/`;
}
