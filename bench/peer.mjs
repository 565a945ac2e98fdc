/**
 * Plays Shadertoy passes on a WebGL2 context from their untouched source, and gives the mean milliseconds of the frames
 * after the first, each read back, with the last picture. It stands alone, so that it can be sent to a browser.
 * A pass is { code, inputs }, an input is { pass } or { filter } for the noise image, and the last pass is the picture.
 */
export function playOn(gl, { passes, noise, width, height, time, frames }) {
  const compile = (code) => {
    const program = gl.createProgram();
    const vertex = "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }";
    const fragment = `precision highp float; precision highp int;
      uniform vec3 iResolution; uniform float iTime; uniform int iFrame; uniform vec4 iMouse;
      uniform sampler2D iChannel0, iChannel1; out vec4 peerColor;
      ${code}
      void main() { vec4 color = vec4(0); mainImage(color, gl_FragCoord.xy); peerColor = color; }`;
    for (const [stage, source] of [
      [gl.VERTEX_SHADER, vertex],
      [gl.FRAGMENT_SHADER, fragment],
    ]) {
      const shader = gl.createShader(stage);
      gl.shaderSource(shader, `#version 300 es\n${source}`);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    return program;
  };
  const createTexture = (format, [across, up], texels, filter, wrap) => {
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(
      gl.TEXTURE_2D,
      0,
      format,
      across,
      up,
      0,
      gl.RGBA,
      texels ? gl.UNSIGNED_BYTE : format === gl.RGBA8 ? gl.UNSIGNED_BYTE : gl.FLOAT,
      texels,
    );
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter === "mipmap" ? gl.LINEAR_MIPMAP_LINEAR : gl.LINEAR);
    for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, axis, wrap);
    if (filter === "mipmap") gl.generateMipmap(gl.TEXTURE_2D);
    return texture;
  };
  const prepared = passes.map(({ code, inputs }, i) => ({
    program: compile(code),
    sides: [0, 1].map(() =>
      createTexture(i < passes.length - 1 ? gl.RGBA32F : gl.RGBA8, [width, height], null, "linear", gl.CLAMP_TO_EDGE),
    ),
    inputs: inputs.map(({ pass, filter }) => {
      if (!filter) return () => prepared[pass].sides[0];
      const texture = createTexture(
        gl.RGBA8,
        [noise.side, noise.side],
        Uint8Array.from(noise.texels),
        filter,
        gl.REPEAT,
      );
      return () => texture;
    }),
  }));

  const pixels = new Uint8Array(4 * width * height);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.viewport(0, 0, width, height);
  let start;
  for (let frame = 0; frame < frames; frame++) {
    for (const { program, sides, inputs } of prepared) {
      const at = (name) => gl.getUniformLocation(program, name);
      gl.useProgram(program);
      for (const [channel, textureNow] of inputs.entries()) {
        gl.activeTexture(gl.TEXTURE0 + channel);
        gl.bindTexture(gl.TEXTURE_2D, textureNow());
        gl.uniform1i(at(`iChannel${channel}`), channel);
      }
      gl.uniform3f(at("iResolution"), width, height, 1);
      gl.uniform1f(at("iTime"), time + frame / 30);
      gl.uniform1i(at("iFrame"), frame);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, sides[1], 0);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
      sides.reverse();
    }
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    start ??= performance.now();
  }
  const ms = (performance.now() - start) / (frames - 1);
  // One column is enough to show that the peer drew the same picture.
  const column = Array.from(
    { length: height },
    (_, row) => pixels[4 * ((height - 1 - row) * width + (width >> 1)) + 1],
  );
  return { ms, column };
}
