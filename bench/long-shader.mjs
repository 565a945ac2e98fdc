/** A marcher of about 14 lines for each of `count` models, no two alike, written as a person would write it. */
export function longShaderOf(count) {
  const side = Math.ceil(Math.sqrt(count));
  const models = Array.from({ length: count }, (_, i) => {
    const [a, b, c] = [2, 3, 5].map((prime) => (0.15 + 0.2 * (((i + 1) * Math.sqrt(prime)) % 1)).toFixed(3));
    const at = `vec3(${(i % side) - (side - 1) / 2}, .5, ${Math.floor(i / side) - (side - 1) / 2})`;
    return {
      functions: `
float model${i}(vec3 p) {
  if (length(p) > .8) return length(p) - .7;
  p.xz *= turn(iTime * ${a} + ${i}.);
  float d = box(p, vec3(${a}, ${b}, ${c})) - .02;
  for (int k = 0; k < ${2 + (i % 3)}; k++) {
    p.xy = abs(p.xy) * turn(${b} * float(k));
    d = smin(d, length(p - vec3(${c}, ${a}, 0)) - .08, .05);
  }
  return max(d, ${b} * .6 - length(p.xz));
}
vec3 paint${i}(vec3 p) { return mix(vec3(${a}, ${b}, ${c}), vec3(.9), smoothstep(.4, .5, sin(${20 + i}. * p.y))); }`,
      distance: `  hit = nearer(hit, vec2(model${i}(p - ${at}), ${i + 1}.));`,
      color: `  if (id == ${i + 1}.) return paint${i}(p);`,
    };
  });
  const all = (part) => models.map((model) => model[part]).join("\n");
  return `mat2 turn(float a) { return mat2(cos(a), -sin(a), sin(a), cos(a)); }
float smin(float a, float b, float k) { float h = max(k - abs(a - b), 0.); return min(a, b) - h * h / (4. * k); }
float box(vec3 p, vec3 r) { p = abs(p) - r; return length(max(p, 0.)) + min(max(p.x, max(p.y, p.z)), 0.); }
vec2 nearer(vec2 a, vec2 b) { return a.x < b.x ? a : b; }
${all("functions")}
vec2 map(vec3 p) {
  vec2 hit = vec2(p.y, 0);
${all("distance")}
  return hit;
}
vec3 paint(vec3 p, float id) {
${all("color")}
  return vec3(.5);
}
void mainImage(out vec4 color, vec2 pixel) {
  vec3 p = vec3(0, .6, 1) * ${side}., sun = normalize(vec3(.5, .8, .3));
  vec3 ray = normalize(vec3((pixel - iResolution.xy / 2.) / iResolution.y, -1));
  ray.yz *= turn(-.6);
  vec2 hit, e = vec2(.001, -.001);
  for (int i = 0; i < 100; i++) {
    hit = map(p);
    if (hit.x < .001 || length(p) > ${4 * side}.) break;
    p += ray * hit.x;
  }
  vec3 n = e.xyy * map(p + e.xyy).x + e.yyx * map(p + e.yyx).x + e.yxy * map(p + e.yxy).x + e.xxx * map(p + e.xxx).x;
  float light = 1.;
  for (float t = .02; t < 2. && light > .01; ) {
    float d = map(p + t * sun).x;
    light = min(light, 12. * d / t);
    t += max(d, .02);
  }
  color = vec4(sqrt(paint(p, hit.y) * (.15 + max(dot(normalize(n), sun), 0.) * max(light, 0.))), 1);
}
`;
}
