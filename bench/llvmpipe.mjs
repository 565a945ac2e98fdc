// Mesa's llvmpipe through EGL, behind as much of WebGL2's interface as peer.mjs uses. It reads a job from standard input
// and prints the result. It is a process of its own because Mesa reads its settings from the environment at load.
import { readFileSync } from "node:fs";
import koffi from "koffi";
import { playOn } from "./peer.mjs";

const [SURFACELESS, OPENGL_API, RENDERER, VERSION] = [0x31dd, 0x30a2, 0x1f01, 0x1f02];

const egl = koffi.load("libEGL.so.1");
const makeCurrent = egl.func("uint eglMakeCurrent(void *, void *, void *, void *)");
const display = egl.func("void *eglGetPlatformDisplay(uint, void *, void *)")(SURFACELESS, null, null);
egl.func("uint eglInitialize(void *, void *, void *)")(display, null, null);
egl.func("uint eglBindAPI(uint)")(OPENGL_API);
const context = egl.func("void *eglCreateContext(void *, void *, void *, void *)")(display, null, null, null);
if (!makeCurrent(display, null, null, context) || !context) {
  throw new Error("EGL gives no surfaceless context");
}

const addressOf = egl.func("void *eglGetProcAddress(str)");
const bind = (name, result, parameters) =>
  koffi.decode(addressOf(`gl${name[0].toUpperCase()}${name.slice(1)}`), koffi.proto(result, parameters));
const ints = (count) => Array(count).fill("int");
const generator = (name) => () => {
  const made = new Int32Array(1);
  bind(name, "void", ["int", "void *"])(1, made);
  return made[0];
};

const INTEGER_CALLS = {
  ...{ createProgram: 0, createShader: 1, compileShader: 1, attachShader: 2, linkProgram: 1, useProgram: 1 },
  ...{ bindTexture: 2, activeTexture: 1, texParameteri: 3, generateMipmap: 1, uniform1i: 2 },
  ...{ bindFramebuffer: 2, framebufferTexture2D: 5, viewport: 4, drawArrays: 3 },
};

const gl = {
  ...{ TRIANGLES: 4, TEXTURE_2D: 0x0de1, UNSIGNED_BYTE: 0x1401, FLOAT: 0x1406, RGBA: 0x1908, LINEAR: 0x2601 },
  ...{ LINEAR_MIPMAP_LINEAR: 0x2703, TEXTURE_MIN_FILTER: 0x2801, TEXTURE_WRAP_S: 0x2802, TEXTURE_WRAP_T: 0x2803 },
  ...{ REPEAT: 0x2901, RGBA8: 0x8058, CLAMP_TO_EDGE: 0x812f, TEXTURE0: 0x84c0, RGBA32F: 0x8814 },
  ...{ FRAGMENT_SHADER: 0x8b30, VERTEX_SHADER: 0x8b31, COLOR_ATTACHMENT0: 0x8ce0, FRAMEBUFFER: 0x8d40 },
  ...Object.fromEntries(Object.entries(INTEGER_CALLS).map(([name, count]) => [name, bind(name, "int", ints(count))])),
  createTexture: generator("genTextures"),
  createFramebuffer: generator("genFramebuffers"),
  shaderSource: (shader, source) =>
    bind("shaderSource", "void", ["int", "int", "str *", "void *"])(shader, 1, [source], null),
  getUniformLocation: bind("getUniformLocation", "int", ["int", "str"]),
  uniform1f: bind("uniform1f", "void", ["int", "float"]),
  uniform3f: bind("uniform3f", "void", ["int", "float", "float", "float"]),
  texImage2D: bind("texImage2D", "void", [...ints(8), "void *"]),
  readPixels: bind("readPixels", "void", [...ints(6), "void *"]),
};

const [renderer, version] = [RENDERER, VERSION].map((name) => bind("getString", "str", ["int"])(name));
if (!renderer.includes("llvmpipe")) throw new Error(`EGL gives ${renderer}, not llvmpipe`);
const job = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify({ name: `${version.match(/Mesa \S+/)} llvmpipe`, ...(job && playOn(gl, job)) }));

// Mesa's threads must end before its library is unloaded.
makeCurrent(display, null, null, null);
egl.func("uint eglTerminate(void *)")(display);
