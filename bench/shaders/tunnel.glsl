// A marched tunnel, bumped and coloured by mipmapped lookups from three sides.
float map(vec3 p) {
  return 1.4 - length(p.xy - .5 * sin(p.z * vec2(.4, .3))) + .1 * sin(2. * p.x) * sin(2. * p.z);
}

vec3 paint(vec3 p, vec3 normal) {
  vec3 share = abs(normal) / dot(abs(normal), vec3(1.));
  p *= .15;
  return share.x * texture(iChannel0, p.yz).rgb + share.y * texture(iChannel0, p.zx).rgb + share.z * texture(iChannel0, p.xy).rgb;
}

void mainImage(out vec4 color, vec2 pixel) {
  vec3 eye = vec3(0., 0., iTime), ray = normalize(vec3((2. * pixel - iResolution.xy) / iResolution.y, 1.2));
  float along = 0.;
  for (int i = 0; i < 48; i++) {
    float gap = map(eye + ray * along);
    if (gap < .002) break;
    along += .8 * gap;
  }
  vec3 p = eye + ray * along;
  vec2 aside = vec2(.01, 0.);
  vec3 normal = normalize(vec3(map(p + aside.xyy), map(p + aside.yxy), map(p + aside.yyx)) - map(p));
  vec3 base = paint(p, normal);
  vec3 bump = vec3(paint(p + aside.xyy, normal).g, paint(p + aside.yxy, normal).g, paint(p + aside.yyx, normal).g) - base.g;
  color = vec4(base * max(dot(normalize(normal + bump), -ray), 0.) * 2. / (1. + .1 * along * along), 1.);
}
