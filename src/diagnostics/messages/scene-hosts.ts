/** About scene files, queries and GLSL shapes. */
import { mustBe, show } from "./scene.ts";

export const sceneHostMessages = {
  notGlsl: mustBe("GLSL source, as text"),
  notCoordinates: mustBe("a list of points such as [[0, 1, 0]], or a Float32Array of their coordinates"),
  notRays: mustBe("a list"),
  notARay: mustBe("an object such as { origin: [0, 0, 5], direction: [0, 0, -1] }"),
  notAScene: (file: string, given: unknown) =>
    given === undefined
      ? `${file} has no default export. End it with \`export default scene({ shape })\`.`
      : `The default export of ${file} must be a scene or a shape, not ${show(given)}.`,
  notASceneFile: (path: string) =>
    `${path} is not a TypeScript or JavaScript file. For a shader, call \`compileFile\`.`,
  suggestion: (name: string) => `. Did you mean \`${name}\`?`,
  viewOfShader: () => "Here --view is for scenes. For a shader's steps, normals or depth, use `marchlight inspect`.",
  noSuchFunction: (name: string, suggestion: string) =>
    `The GLSL has no function \`${name}\` that takes one vec3 and returns a float or a vector.${suggestion}`,
  texturedFunction: (name: string) => `\`${name}\` reads a texture, and a scene has none to give it.`,
};
