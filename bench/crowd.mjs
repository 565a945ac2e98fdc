import { box, plane, scene, sphere, time, union } from "marchlight";

/** Blended spheres and boxes, spread evenly through a ball, and the plain shader that a person would write for them. */
export function crowdOf(count) {
  const radius = 0.9 / Math.cbrt(count);
  const parts = [];
  for (let i = 1; parts.length < count; i++) {
    const [x, y, z, scale, kind] = [2, 3, 5, 7, 11].map((prime) => (i * Math.sqrt(prime)) % 1);
    const at = [4 * x - 2, 4 * y + 0.2, 4 * z - 2];
    const [isRound, size] = [kind < 0.7, radius * (0.7 + 0.6 * scale)];
    if (Math.hypot(x - 0.5, y - 0.5, z - 0.5) < 0.5) parts.push({ isRound, size: isRound ? size : 1.6 * size, at });
  }
  const blend = radius / 2;
  const terms = parts.map(({ isRound, size, at }) =>
    isRound ? `length(p - vec3(${at})) - ${size}` : `box(p - vec3(${at}), ${size / 2})`,
  );
  // Loops start at a zero that the compiler cannot see, so that it does not unroll them.
  const shader = `
float smin(float a, float b) { float h = max(${blend} - abs(a - b), 0.); return min(a, b) - h * h * ${0.25 / blend}; }
float box(vec3 p, float r) { p = abs(p) - r; return length(max(p, 0.)) + min(max(p.x, max(p.y, p.z)), 0.); }
float map(vec3 p) {
  float d = 1e9, c = cos(iTime), s = sin(iTime);
  p.xz = vec2(c * p.x - s * p.z, s * p.x + c * p.z);
  ${terms.map((term) => `d = smin(d, ${term});`).join("\n")}
  return min(d, p.y);
}
void mainImage(out vec4 color, vec2 at) {
  int zero = min(iFrame, 0);
  vec3 p = vec3(0, 3, 7), n = vec3(0), sun = normalize(vec3(-.52, .72, .46));
  vec3 ray = normalize(vec3((at - iResolution.xy / 2.) / iResolution.y, -1.207));
  ray.yz *= mat2(7, 1, -1, 7) / sqrt(50.);
  float t = 0., light = 1., open = 1.;
  for (int i = zero; i < 160 && t < 40.; i++) { float d = map(p + t * ray); if (d < 3e-4 * t) break; t += d; }
  if (t >= 40.) { color = vec4(.9); return; }
  p += t * ray;
  for (int i = zero; i < 4; i++) { vec3 e = vec3(ivec3(i + 3 >> 1, i >> 1, i) & 1) - .5; n += e * map(p + e / 1e3); }
  n = normalize(n);
  t = .03;
  for (int i = zero; i < 64 && t < 6. && light > .02; i++) {
    float d = map(p + t * sun);
    light = min(light, 11. * d / t);
    t += max(d, .01);
  }
  for (int i = zero; i < 4; i++) { float h = .05 * float(i + 1); open -= 2. * (h - map(p + h * n)); }
  color = vec4(sqrt(.8 * max(dot(n, sun), 0.) * max(light, 0.) + .2 * max(open, 0.)));
}`;
  return { parts, blend, shader };
}

/** The same as a scene. With `isMoving`, each shape also bobs by itself. */
export function crowdScene({ parts, blend }, isMoving = false) {
  const shapes = parts.map(({ isRound, size, at: [x, y, z] }, i) =>
    (isRound ? sphere(size) : box([size, size, size])).translate([
      x,
      isMoving ? time.add(i).sin().mul(0.2).add(y) : y,
      z,
    ]),
  );
  return scene({
    shape: union([union(shapes, { blend }).rotateY(time), plane({ height: 0 })]),
    camera: { position: [0, 3, 7], target: [0, 2, 0], fov: 45, far: 40 },
  });
}
