/**
 * Plays a Shadertoy project on WebGL2 from its untouched source, as the site does. It runs in Chromium, and uses
 * nothing of Marchlight's, so it can judge every back end.
 */
const gl = new OffscreenCanvas(1, 1).getContext("webgl2");
for (const name of ["EXT_color_buffer_float", "OES_texture_float_linear"]) gl.getExtension(name);

const CUBE_SIDE = 1024;
const TARGETS = { cubemap: gl.TEXTURE_CUBE_MAP, volume: gl.TEXTURE_3D };
const SAMPLERS = { cubemap: "samplerCube", volume: "highp sampler3D" };

const VERTEX = `#version 300 es
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }`;

const HEAD = `#version 300 es
precision highp float;
precision highp int;
#define HW_PERFORMANCE 1
uniform vec3 iResolution, iChannelResolution[4];
uniform float iTime, iTimeDelta, iFrameRate, iSampleRate, iChannelTime[4];
uniform int iFrame, referenceFace;
uniform vec4 iMouse, iDate;
out vec4 referenceColor;
`;

/** These stand ahead of the shader's text, out of reach of its macros. */
const MAINS = {
  image: `void mainImage(out vec4 c, in vec2 f);
    void main() { vec4 c = vec4(0); mainImage(c, gl_FragCoord.xy); referenceColor = vec4(c.rgb, 1); }`,
  buffer: `void mainImage(out vec4 c, in vec2 f);
    void main() { vec4 c = vec4(0); mainImage(c, gl_FragCoord.xy); referenceColor = c; }`,
  cubemap: `void mainCubemap(out vec4 c, in vec2 f, in vec3 o, in vec3 d);
    void main() {
      vec2 p = 2. * gl_FragCoord.xy / iResolution.xy - 1.;
      float side = referenceFace % 2 == 0 ? 1. : -1.;
      int axis = referenceFace / 2;
      vec3 d = axis == 0 ? vec3(side, -p.y, -side * p.x) : axis == 1 ? vec3(p.x, side, side * p.y) : vec3(side * p.x, -p.y, side);
      vec4 c = vec4(0);
      mainCubemap(c, gl_FragCoord.xy, vec3(0), normalize(d));
      referenceColor = c;
    }`,
};

/** Throws the browser's log if it refuses a shader. */
function link(gl: WebGLRenderingContext, vertex: string, fragment: string): WebGLProgram {
  const program = gl.createProgram();
  [vertex, fragment].forEach((source, i) => {
    const shader = gl.createShader(i ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
    gl.attachShader(program, shader);
  });
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
  return program;
}

/** `texels` are RGBA bytes, layer after layer, in the order of a file's rows. */
function createTexture(kind: string, format: GLenum, [width, height, depth]: number[], texels = null, flip = false) {
  const [texture, target] = [gl.createTexture(), TARGETS[kind] ?? gl.TEXTURE_2D];
  const type = format === gl.RGBA32F || format === gl.RGBA16F ? gl.FLOAT : gl.UNSIGNED_BYTE;
  gl.bindTexture(target, texture);
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, flip);
  if (kind === "volume") gl.texImage3D(target, 0, format, width, height, depth, 0, gl.RGBA, type, texels);
  for (let face = 0; face < { volume: 0, cubemap: 6, flat: 1 }[kind]; face++) {
    const layer = kind === "cubemap" ? gl.TEXTURE_CUBE_MAP_POSITIVE_X + face : target;
    gl.texImage2D(
      layer,
      0,
      format,
      width,
      height,
      0,
      gl.RGBA,
      type,
      texels?.subarray(face * 4 * width * height) ?? null,
    );
  }
  return { texture, target, size: [width, height, kind === "volume" ? depth : 1] };
}

function bindInput({ ctype, src, id, sampler }, passes, media) {
  const drawn = passes.find(({ type, outputs }) => type === ctype && outputs[0]?.id === id);
  const file = media[src];
  if (!drawn && !file) return [0, 0, 0];
  const format = sampler.srgb === "true" ? gl.SRGB8_ALPHA8 : gl.RGBA8;
  const isFlipped = sampler.vflip === "true" && ctype === "texture";
  const { texture, target, size } =
    drawn?.sides[0] ?? createTexture(ctype in TARGETS ? ctype : "flat", format, file.size, file.texels, isFlipped);
  gl.bindTexture(target, texture);
  const filter = sampler.filter === "nearest" ? gl.NEAREST : gl.LINEAR;
  gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, filter);
  gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, sampler.filter === "mipmap" ? gl.LINEAR_MIPMAP_LINEAR : filter);
  for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T, gl.TEXTURE_WRAP_R]) {
    gl.texParameteri(target, axis, sampler.wrap === "repeat" ? gl.REPEAT : gl.CLAMP_TO_EDGE);
  }
  if (sampler.filter === "mipmap") gl.generateMipmap(target);
  return size;
}

function preparePass(pass, common: string, width: number, height: number) {
  const samplers = [0, 1, 2, 3].map((channel) => {
    const kind = pass.inputs.find((input) => input.channel === channel)?.ctype;
    return `uniform ${SAMPLERS[kind] ?? "sampler2D"} iChannel${channel};`;
  });
  const program = link(
    gl,
    VERTEX,
    [HEAD, ...samplers, MAINS[pass.type], "#line 1", common, "#line 1", pass.code].join("\n"),
  );
  const side = () =>
    pass.type === "cubemap"
      ? createTexture("cubemap", gl.RGBA16F, [CUBE_SIDE, CUBE_SIDE])
      : createTexture("flat", pass.type === "image" ? gl.RGBA8 : gl.RGBA32F, [width, height]);
  return { ...pass, program, sides: [side(), side()] };
}

function drawPass(pass, passes, media, frame: number, time: number) {
  const at = (name: string) => gl.getUniformLocation(pass.program, name);
  const { texture, target, size } = pass.sides[1];
  gl.useProgram(pass.program);
  for (let channel = 0; channel < 4; channel++) {
    const input = pass.inputs.findLast((input) => input.channel === channel);
    gl.activeTexture(gl.TEXTURE0 + channel);
    for (const kind of [gl.TEXTURE_2D, gl.TEXTURE_CUBE_MAP]) gl.bindTexture(kind, null);
    gl.uniform1i(at(`iChannel${channel}`), channel);
    if (input) gl.uniform3fv(at(`iChannelResolution[${channel}]`), bindInput(input, passes, media));
  }
  const floats = { iTime: time, iTimeDelta: 1 / 60, iFrameRate: 60, iSampleRate: 44_100 };
  for (const [name, value] of Object.entries(floats)) gl.uniform1f(at(name), value);
  gl.uniform3fv(at("iResolution"), size);
  gl.uniform4f(at("iDate"), 2000, 0, 1, time);
  gl.uniform1i(at("iFrame"), frame);
  gl.viewport(0, 0, size[0], size[1]);
  for (let face = 0; face < (pass.type === "cubemap" ? 6 : 1); face++) {
    const layer = pass.type === "cubemap" ? gl.TEXTURE_CUBE_MAP_POSITIVE_X + face : target;
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, layer, texture, 0);
    gl.uniform1i(at("referenceFace"), face);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }
  pass.sides.reverse();
}

function readPicture(gl: WebGLRenderingContext, width: number, height: number): Uint8Array {
  const pixels = new Uint8Array(4 * width * height);
  for (let row = 0; row < height; row++) {
    gl.readPixels(0, height - 1 - row, width, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixels.subarray(4 * width * row));
  }
  const error = gl.getError();
  if (error) throw new Error(`WebGL error ${error}`);
  return pixels;
}

/** The last of some frames at 60 a second, as RGBA from the top row down. `tabs` are in the form of the site's API. */
export function play(tabs, media, { width, height, frames, time = 0 }): Uint8Array {
  const common = tabs.find(({ type }) => type === "common")?.code ?? "";
  const ordered = ["buffer", "cubemap", "image"].flatMap((kind) => tabs.filter(({ type }) => type === kind));
  const passes = ordered.map((pass) => preparePass(pass, common, width, height));
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  for (let frame = 0; frame < frames; frame++) {
    for (const pass of passes) drawPass(pass, passes, media, frame, time + frame / 60);
  }
  return readPicture(gl, width, height);
}

/** Draws a fragment shader once on WebGL 1, with the uniforms that glslCanvas sets. */
export function playOnCanvas(fragment: string, { width, height, time }): Uint8Array {
  const gl = new OffscreenCanvas(width, height).getContext("webgl", { antialias: false });
  gl.getExtension("OES_standard_derivatives");
  const program = link(gl, "attribute vec4 corner; void main() { gl_Position = corner; }", fragment);
  gl.useProgram(program);
  gl.uniform2f(gl.getUniformLocation(program, "u_resolution"), width, height);
  gl.uniform1f(gl.getUniformLocation(program, "u_time"), time);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, Float32Array.of(-1, -1, 3, -1, -1, 3), gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  return readPicture(gl, width, height);
}
