import { fail } from "../../diagnostics/diagnostic.ts";
import * as messages from "../../diagnostics/messages/gpu.ts";

/** One triangle that covers the target, with no attributes. */
const VERTEX_SHADER = `#version 300 es
void main() {
  gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0);
}`;

/** WebGL has no events for work that ends, so it has to be asked. */
async function pollUntil(isDone: () => boolean): Promise<void> {
  while (!isDone()) await new Promise((resolve) => setTimeout(resolve));
}

/** Resolves when the GPU has done all the work queued so far, or the context is lost. */
export async function finished(gl: WebGL2RenderingContext): Promise<void> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.flush();
  await pollUntil(() => !fence || gl.getSyncParameter(fence, gl.SYNC_STATUS) !== gl.UNSIGNALED);
  gl.deleteSync(fence);
}

/** Compiles and links a fragment shader. Asking for the outcome would block the page, so it waits until that is known. */
export async function linkProgram(gl: WebGL2RenderingContext, source: string): Promise<WebGLProgram> {
  const parallel = gl.getExtension("KHR_parallel_shader_compile");
  const program = gl.createProgram();
  const shaders = [VERTEX_SHADER, source].map((text, i) => {
    const shader = gl.createShader(i === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER) ?? fail(messages.lost("WebGL2"));
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return shader;
  });
  gl.linkProgram(program);
  if (parallel) await pollUntil(() => gl.getProgramParameter(program, parallel.COMPLETION_STATUS_KHR) !== false);
  else await finished(gl);
  const isLinked = gl.getProgramParameter(program, gl.LINK_STATUS);
  const log = isLinked ? "" : gl.getShaderInfoLog(shaders[1]) || gl.getProgramInfoLog(program);
  for (const shader of shaders) gl.deleteShader(shader);
  if (isLinked) return program;
  gl.deleteProgram(program);
  fail(gl.isContextLost() ? messages.lost("WebGL2") : messages.refused("WebGL2", log ?? ""));
}
