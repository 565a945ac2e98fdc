import { shadertoy } from "../glsl/run.ts";

/** One project with every kind of pass, spelt as the site or as the API spells it. */
export function shadertoyProject(
  form: "site" | "api",
  image = "o = texture(iChannel0, p) + texture(iChannel1, o.xyz) + texture(iChannel2, p) + texture(iChannel3, o.xyz) * K;",
) {
  const isApi = form === "api";
  const [buffer, cube] = isApi ? [258, 41] : ["XsXGR8", "4dX3Rr"];
  const input = (channel: number, kind: string, id: unknown, path: string, sampler = {}) => ({
    id,
    channel,
    [isApi ? "ctype" : "type"]: kind,
    [isApi ? "src" : "filepath"]: path,
    sampler: { filter: "linear", wrap: "clamp", vflip: "false", srgb: "false", ...sampler },
  });
  const inputs = [
    input(0, "buffer", buffer, ""),
    input(1, "cubemap", cube, ""),
    input(2, "texture", 5, "/media/a/wood.jpg", { filter: "mipmap", wrap: "repeat", vflip: "true", srgb: "true" }),
    input(3, "cubemap", 6, "/media/a/sky.png"),
  ];
  const renderpass = [
    { type: "image", name: "Image", code: shadertoy(image), inputs, outputs: [] },
    {
      type: "cubemap",
      name: "Cube A",
      code: "void mainCubemap(out vec4 o, vec2 p, vec3 from, vec3 to) { o.xyz = to / max(abs(to.x), max(abs(to.y), abs(to.z))); }",
      inputs: [],
      outputs: [{ id: cube }],
    },
    {
      type: "buffer",
      name: "Buf B",
      code: shadertoy("o.x = K + iChannelResolution[0].x;"),
      inputs: inputs.slice(0, 1),
      outputs: [{ id: buffer }],
    },
    { type: "common", name: "Common", code: "#define K 2. // no line end", inputs: [], outputs: [] },
    { type: "sound", name: "Sound", code: "not compiled", inputs: [], outputs: [] },
  ];
  return { ver: "0.1", info: { id: `${form}01`, name: `From the ${form}` }, renderpass };
}
