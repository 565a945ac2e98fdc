// One direction of a separable blur. ALONG is defined ahead of this text.
void mainImage(out vec4 color, vec2 pixel) {
  float total = 0.;
  color = vec4(0.);
  for (float tap = -6.; tap <= 6.; tap++) {
    float weight = exp(-tap * tap / 18.);
    color += weight * texture(iChannel0, (pixel + 1.5 * tap * ALONG) / iResolution.xy);
    total += weight;
  }
  color /= total;
}
