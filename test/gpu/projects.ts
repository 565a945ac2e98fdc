/** Projects that each lean on one thing that GPUs do with textures, in the form of Shadertoy's API. */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";

const [BUFFER_A, BUFFER_B, CUBE_A] = [257, 258, 41];

/** Smooth, different in each channel and layer, and with no symmetry that could hide a flip. */
function pattern(width: number, height: number, depth: number) {
  const texels = Uint8Array.from({ length: 4 * width * height * depth }, (_, i) => {
    const [channel, texel] = [i % 4, i >> 2];
    const [x, y, z] = [texel % width, Math.floor(texel / width) % height, Math.floor(texel / width / height)];
    return channel === 3 ? 255 : 128 + 120 * Math.sin(0.5 * x * (channel + 1) + 0.3 * y * (3 - channel) + 1.1 * z);
  });
  return { size: [width, height, depth], texels };
}

export const MEDIA = {
  "flat.png": pattern(32, 16, 1),
  "cube.png": pattern(16, 16, 6),
  "volume.bin": pattern(8, 4, 16),
};

export async function writeMedia(folder: string): Promise<void> {
  mkdirSync(folder, { recursive: true });
  for (const [name, { size, texels }] of Object.entries(MEDIA)) {
    const [width, height, depth] = size;
    if (name.endsWith(".bin")) {
      writeFileSync(
        join(folder, name),
        Buffer.concat([Buffer.from(Uint32Array.of(0x4e4942, ...size, 4).buffer), texels]),
      );
      continue;
    }
    for (let face = 0; face < depth; face++) {
      const layer = texels.subarray(4 * width * height * face, 4 * width * height * (face + 1));
      await sharp(layer, { raw: { width, height, channels: 4 } }).toFile(
        join(folder, face ? name.replace(".", `_${face}.`) : name),
      );
    }
  }
}

const input = (ctype: string, source: string | number, sampler = {}) => ({
  ctype,
  ...(typeof source === "string" ? { id: 1, src: source } : { id: source, src: "" }),
  sampler: { filter: "linear", wrap: "clamp", vflip: "false", srgb: "false", ...sampler },
});

const tab = (type: string, id: number, code: string, inputs) => ({
  type,
  code,
  inputs: inputs.map((given, channel) => ({ ...given, channel })),
  outputs: [{ id, channel: 0 }],
});

const mainImage = (body: string) => `void mainImage(out vec4 c, vec2 p) { vec2 uv = p / iResolution.xy; ${body} }`;
export const image = (body: string, ...inputs) => tab("image", 37, mainImage(body), inputs);
const buffer = (id: number, body: string, ...inputs) => tab("buffer", id, mainImage(body), inputs);

const AROUND = "vec2 a = uv * vec2(6.283, 3.141); vec3 d = vec3(cos(a.x) * sin(a.y), -cos(a.y), sin(a.x) * sin(a.y));";
const MIPMAP = { filter: "mipmap", wrap: "repeat" };

export const PROJECTS = {
  "feedback between two buffers": {
    frames: 10,
    tabs: [
      buffer(
        BUFFER_A,
        `c = iFrame == 0 ? vec4(uv, step(length(uv - .4), .2), -3)
           : .9 * texture(iChannel0, uv + vec2(1.5, -.75) / iResolution.xy) + .05 * texelFetch(iChannel1, ivec2(p), 0);`,
        input("buffer", BUFFER_A, { wrap: "repeat" }),
        input("buffer", BUFFER_B),
      ),
      buffer(
        BUFFER_B,
        "c = texelFetch(iChannel0, ivec2(p) + ivec2(5, -3), 0).yzxw * 4. * iTime - 2. * iTime;",
        input("buffer", BUFFER_A),
      ),
      image(
        "vec4 a = texture(iChannel0, uv), b = texture(iChannel1, uv); c = vec4(a.x + a.z, -.5 * a.w, b.y + .5, 0);",
        input("buffer", BUFFER_A),
        input("buffer", BUFFER_B, { filter: "nearest" }),
      ),
    ],
  },
  "filters, wraps, flips and sRGB": {
    tabs: [
      image(
        `vec2 q = uv * vec2(4.1, 1.6) - .31;
         c = vec4(texture(iChannel0, q).x, texture(iChannel1, q).y, textureOffset(iChannel2, q, ivec2(3, -2)).z, 1);
         if (uv.y > .8) c = vec4(textureSize(iChannel0, 0), iChannelResolution[1].x, 0) / 64.;`,
        input("texture", "flat.png", { vflip: "true", wrap: "repeat" }),
        input("texture", "flat.png", { filter: "nearest" }),
        input("texture", "flat.png", { srgb: "true", wrap: "repeat" }),
      ),
    ],
  },
  "mipmaps of an image": {
    tabs: [
      image(
        `vec2 q = vec2(uv.x - .5, 1) / (1.15 - uv.y);
         c = vec4(texture(iChannel0, q).x, textureLod(iChannel0, uv, 5. * uv.x).y, 0, 1);
         c.z = uv.y < .5 ? textureGrad(iChannel0, uv, vec2(.4 * uv.x, 0), vec2(0, .01)).z : texelFetch(iChannel0, ivec2(p) / 8, 2).z;`,
        input("texture", "flat.png", MIPMAP),
      ),
    ],
  },
  "mipmaps of a buffer that changes": {
    frames: 3,
    tabs: [
      buffer(BUFFER_A, "c = .5 + .5 * sin(vec4(p * .3, p.x * .1 + p.y * .2, 0) + float(iFrame));"),
      image("c = textureLod(iChannel0, uv, 7. * uv.y);", input("buffer", BUFFER_A, { filter: "mipmap" })),
    ],
  },
  "a cube from files": {
    tabs: [
      image(
        `${AROUND} c = vec4(texture(iChannel0, d).xy, textureLod(iChannel1, d, 2. * uv.x).z, 1);`,
        input("cubemap", "cube.png"),
        input("cubemap", "cube.png", MIPMAP),
      ),
    ],
  },
  "a cube that a pass draws": {
    tabs: [
      tab(
        "cubemap",
        CUBE_A,
        "void mainCubemap(out vec4 c, vec2 p, vec3 o, vec3 d) { c = vec4(d, p.x / iResolution.x); }",
        [],
      ),
      image(
        `${AROUND} vec4 t = texture(iChannel0, d); c = uv.y < .7 ? .5 + .5 * t : t.wwww;`,
        input("cubemap", CUBE_A),
      ),
    ],
  },
  "a volume": {
    tabs: [
      image(
        `vec3 q = vec3(uv * 1.5, uv.x - uv.y);
         c = vec4(texture(iChannel0, q).x, textureLod(iChannel1, q, 3. * uv.y).y, texelFetch(iChannel0, ivec3(p / 8., p.x / 4.), 0).z, 1);`,
        input("volume", "volume.bin"),
        input("volume", "volume.bin", MIPMAP),
      ),
    ],
  },
  "derivatives and discard in a buffer": {
    tabs: [
      buffer(
        BUFFER_A,
        "c = vec4(dFdx(uv.x * uv.y) * 50., dFdy(uv.x * uv.y) * 50., fwidth(uv.x) * 30., 1); if (p.x < 16.) discard;",
      ),
      image("c = texture(iChannel0, uv);", input("buffer", BUFFER_A)),
    ],
  },
};

export const jsonOf = (tabs): string => JSON.stringify({ Shader: { info: { id: "test" }, renderpass: tabs } });
