// Feedback: dye carried along its own velocity, with a little pressure and diffusion.
vec4 before(vec2 pixel) {
  return texture(iChannel0, pixel / iResolution.xy);
}

void mainImage(out vec4 state, vec2 pixel) {
  vec2 from = pixel - before(pixel).xy, aside = vec2(1., 0.);
  vec4 east = before(from + aside), west = before(from - aside), north = before(from + aside.yx), south = before(from - aside.yx);
  state = .25 * (east + west + north + south);
  state.xy -= .25 * vec2(east.z - west.z, north.z - south.z);
  state.z -= .25 * (east.x - west.x + north.y - south.y);
  state += .05 * vec4(sin(.03 * pixel.yx + iTime), 0., 1. + sin(.05 * pixel.x) * sin(.04 * pixel.y));
}
