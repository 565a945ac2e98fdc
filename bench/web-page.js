// The page's half of bench/web.mjs: one source drawn by Marchlight's player, or handed to WebGL2 as Shadertoy does.
import { mount } from "marchlight/web";
import { crowdScene } from "./crowd.mjs";

const VERTEX = `#version 300 es
void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4. - 1., 0, 1); }`;

const fragmentOf = (source) => `#version 300 es
precision highp float;
precision highp int;
#define HW_PERFORMANCE 1
uniform vec3 iResolution, iChannelResolution[4];
uniform float iTime, iTimeDelta, iFrameRate, iSampleRate, iChannelTime[4];
uniform int iFrame;
uniform vec4 iMouse, iDate;
uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3;
out vec4 benchColor;
void mainImage(out vec4, in vec2);
void main() { vec4 color = vec4(0); mainImage(color, gl_FragCoord.xy); benchColor = vec4(color.rgb, 1); }
${source}`;

const canvasOf = ({ width, height }) =>
  document.body.appendChild(Object.assign(document.createElement("canvas"), { width, height }));

function discard(canvas) {
  canvas.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext();
  canvas.remove();
}

export async function untouched(source, setup) {
  const canvas = canvasOf(setup);
  const gl = canvas.getContext("webgl2", { antialias: false, depth: false });
  const program = gl.createProgram();
  for (const [i, text] of [VERTEX, fragmentOf(source)].entries()) {
    const shader = gl.createShader(i === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
  gl.useProgram(program);
  gl.uniform3f(gl.getUniformLocation(program, "iResolution"), setup.width, setup.height, 1);
  gl.uniform1f(gl.getUniformLocation(program, "iTime"), setup.time);
  gl.uniform1f(gl.getUniformLocation(program, "iTimeDelta"), 1 / 60);
  // It times a frame just as the player does.
  const draw = async () => {
    const start = performance.now();
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    while (gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) await new Promise((go) => setTimeout(go));
    gl.deleteSync(fence);
    return performance.now() - start;
  };
  return { canvas, draw, dispose: () => discard(canvas) };
}

export async function played(source, setup) {
  const canvas = canvasOf(setup);
  const player = mount(canvas, source, { autoplay: false, time: setup.time, adaptive: false, refine: false });
  await player.ready;
  await player.snapshot();
  const dispose = () => {
    player.dispose();
    discard(canvas);
  };
  const draw = () =>
    new Promise((resolve) => {
      player.addEventListener("frame", ({ detail }) => resolve(detail.frameMs), { once: true });
      player.seek(setup.time);
    });
  return { player, draw, dispose };
}

/** The fastest frame of each, in ms. They take turns, so that a noisy moment falls on both. */
async function race(ours, theirs, rounds) {
  const best = [Infinity, Infinity];
  for (let round = 0; round <= rounds; round++) {
    for (const [i, { draw }] of [ours, theirs].entries()) {
      const ms = await draw();
      // A driver finishes compiling in the first frame.
      if (round > 0) best[i] = Math.min(best[i], ms);
    }
  }
  const { device } = ours.player.stats;
  for (const each of [ours, theirs]) each.dispose();
  return { ours: best[0], untouched: best[1], device };
}

export const raceShader = async (source, setup) =>
  race(await played(source, setup), await untouched(source, setup), setup.rounds);

export async function raceCrowd({ parts, blend, shader }, setup) {
  const crowd = crowdScene({ parts, blend });
  return race(await played(crowd, setup), await untouched(shader, setup), 3);
}

/** In ms: from mounting a shader's text or a crowd until its first picture, and then its fastest frame. */
export async function timeAlone(given, setup) {
  const start = performance.now();
  const { draw, dispose } = await played(given.parts ? crowdScene(given) : given, setup);
  const firstPictureMs = performance.now() - start;
  const frameMs = Math.min(await draw(), await draw(), await draw());
  dispose();
  return { firstPictureMs: Math.round(firstPictureMs), frameMs: Math.round(frameMs) };
}
