// Step 1: a shader is a function from a pixel's position to its colour.

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  // (0, 0) at the bottom left, (1, 1) at the top right.
  vec2 uv = fragCoord / iResolution.xy;
  fragColor = vec4(uv.x, uv.y, 0.0, 1.0);
}
