/** A page may have only a few contexts at once, and the collector is slow to free one. */
export function release(gl: WebGLRenderingContext | WebGL2RenderingContext | null): void {
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
}
