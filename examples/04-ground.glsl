// Step 4: a world of two things. The nearest of several surfaces is the least of their distances.
// Rays that skim the ground need many small steps, and rays that miss everything need a far limit.

const int MAX_STEPS = 255;
const float HIT_DISTANCE = 0.001;
const float FAR = 100.0;
const vec3 SKY = vec3(0.45, 0.62, 0.85);

float sphere(vec3 p) {
  return length(p) - 1.0;
}

float ground(vec3 p) {
  return p.y + 1.0;
}

float map(vec3 p) {
  return min(sphere(p), ground(p));
}

// How far the ray goes before it hits something: FAR or more if it never does.
float march(vec3 from, vec3 ray) {
  float travelled = 0.0;
  for (int i = 0; i < MAX_STEPS && travelled < FAR; i++) {
    float clearance = map(from + travelled * ray);
    if (clearance < HIT_DISTANCE) break;
    travelled += clearance;
  }
  return travelled;
}

vec3 normalAt(vec3 p) {
  const vec2 corner = vec2(1.0, -1.0);
  const float size = 0.001;
  return normalize(
    corner.xxx * map(p + size * corner.xxx) +
    corner.xyy * map(p + size * corner.xyy) +
    corner.yxy * map(p + size * corner.yxy) +
    corner.yyx * map(p + size * corner.yyx));
}

vec3 shade(vec3 p, vec3 ray) {
  float square = mod(floor(p.x) + floor(p.z), 2.0);
  vec3 paint = sphere(p) < ground(p) ? vec3(0.8, 0.1, 0.08) : vec3(0.35 + 0.2 * square);
  vec3 normal = normalAt(p);
  vec3 toSun = normalize(vec3(cos(iTime), 1.1, 0.6));

  // A shadow is one more march, towards the sun. It starts just off the surface, or it would hit at once.
  float sunlight = march(p + 0.01 * normal, toSun) < FAR ? 0.0 : 1.0;
  float diffuse = max(dot(normal, toSun), 0.0);
  float specular = pow(max(dot(reflect(ray, normal), toSun), 0.0), 40.0);
  return paint * (0.25 * SKY + sunlight * diffuse) + 0.5 * sunlight * specular;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec2 screen = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
  vec3 eye = vec3(0.0, 0.3, 5.0);
  vec3 ray = normalize(vec3(screen, -2.0));

  float travelled = march(eye, ray);
  vec3 color = SKY;
  if (travelled < FAR) color = mix(SKY, shade(eye + travelled * ray, ray), exp(-0.001 * travelled * travelled));
  fragColor = vec4(pow(color, vec3(1.0 / 2.2)), 1.0);
}
