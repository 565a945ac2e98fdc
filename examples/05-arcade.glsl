// Step 5: the same loop, with everything else that a distance function gives for almost nothing: endless repetition,
// carving, blending, soft shadows, occlusion and reflections. A flooded arcade at sunset, and a turning gyroid.

const int MAX_STEPS = 160;
const float FAR = 70.0;
const float BAY = 3.2;
const vec3 SUN = normalize(vec3(-0.88, 0.24, -0.3));
const vec3 SUNLIGHT = vec3(5.2, 2.9, 1.35);
const vec3 ORB = vec3(0.0, 1.6, 0.0);

mat2 turn(float angle) {
  return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

float box(vec3 p, vec3 halfSize) {
  vec3 outside = abs(p) - halfSize;
  return length(max(outside, 0.0)) + min(max(outside.x, max(outside.y, outside.z)), 0.0);
}

// A maximum with its crease rounded over a width of k.
float smoothMax(float a, float b, float k) {
  float overlap = max(k - abs(a - b), 0.0);
  return max(a, b) + overlap * overlap / (4.0 * k);
}

// One column and one arch, mirrored across the aisle and repeated along it for ever.
float arcade(vec3 p) {
  vec3 bay = vec3(abs(p.x) - 3.0, p.y, mod(p.z, BAY) - 0.5 * BAY);
  vec3 column = vec3(bay.x, bay.y, abs(bay.z) - 0.5 * BAY);

  float opening = length(vec2(bay.z, max(bay.y - 2.9, 0.0))) - 1.27;
  float wall = smoothMax(box(bay - vec3(0.0, 3.85, 0.0), vec3(0.3, 0.95, BAY)), -opening, 0.04);
  float cornice = box(bay - vec3(0.0, 4.85, 0.0), vec3(0.42, 0.07, BAY)) - 0.02;
  float shaft = max(length(column.xz) - 0.27 + 0.012 * p.y, p.y - 2.9);
  float blocks = box(vec3(column.x, abs(p.y - 1.45) - 1.38, column.z), vec3(0.36, 0.08, 0.36)) - 0.02;
  float rings = length(vec2(length(column.xz) - 0.27, abs(p.y - 1.45) - 1.23)) - 0.06;
  // Ribs leap the aisle from column to column.
  float rib = box(vec3(length(vec2(p.x, max(p.y - 4.0, 0.0))) - 3.0, min(p.y - 4.8, 0.0), column.z), vec3(0.2, 0.01, 0.2));
  return min(min(min(wall, cornice), min(shaft, blocks)), min(rings, rib - 0.02));
}

// A thick shell, of which only the part near a gyroid surface is kept.
float orb(vec3 p) {
  p -= ORB + vec3(0.0, 0.06 * sin(iTime), 0.0);
  float shell = abs(length(p) - 0.95) - 0.035;
  if (shell > 0.4) return shell;
  p.xz *= turn(0.3 * iTime + 0.5);
  p.xy *= turn(0.6);
  float gyroid = abs(dot(sin(7.0 * p), cos(7.0 * p.yzx))) / 11.0 - 0.035;
  return smoothMax(shell, gyroid, 0.04);
}

float pearl(vec3 p) {
  return length(p - ORB) - 0.5;
}

float map(vec3 p) {
  return min(arcade(p), min(orb(p), pearl(p)));
}

float march(vec3 from, vec3 ray, float limit) {
  float travelled = 0.0;
  for (int i = 0; i < MAX_STEPS && travelled < limit; i++) {
    float clearance = map(from + travelled * ray);
    if (clearance < 0.0004 * travelled) break;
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

// The closer that a ray to the sun comes to anything, for how far it has gone, the less of the sun's disc shows.
float sunlightAt(vec3 p) {
  float light = 1.0;
  float travelled = 0.03;
  for (int i = 0; i < 48 && travelled < 12.0 && light > 0.0; i++) {
    float clearance = map(p + travelled * SUN);
    light = min(light, 28.0 * clearance / travelled);
    travelled += max(clearance, 0.02);
  }
  return smoothstep(0.0, 1.0, light);
}

// In the open, a point at some height above a surface is that far from everything. In a corner it is not.
float opennessAt(vec3 p, vec3 normal) {
  float open = 0.0;
  for (float height = 0.06; height < 0.6; height *= 2.0) open += clamp(map(p + height * normal) / height, 0.0, 1.0);
  return open * open / 16.0;
}

vec3 sky(vec3 ray) {
  float sunward = max(dot(ray, SUN), 0.0);
  vec3 horizon = mix(vec3(0.75, 0.42, 0.36), vec3(1.7, 0.8, 0.3), sunward * sunward);
  vec3 color = mix(horizon, vec3(0.05, 0.16, 0.36), 1.0 - exp(-4.5 * abs(ray.y)));
  return color + SUNLIGHT * (0.12 * pow(sunward, 24.0) + 0.6 * pow(sunward, 600.0));
}

vec3 shade(vec3 p, vec3 ray) {
  vec3 normal = normalAt(p);
  float open = opennessAt(p, normal);
  float sun = sunlightAt(p + 0.01 * normal);
  float facing = max(-dot(ray, normal), 0.0);
  vec3 toPearl = ORB - p;
  vec3 glow = vec3(2.4, 0.9, 0.3) * max(dot(normal, normalize(toPearl)), 0.0) / dot(toPearl, toPearl);

  if (pearl(p) < 0.01) return mix(vec3(2.2, 0.55, 0.12), vec3(7.0, 4.2, 1.8), facing * facing);
  if (orb(p) < arcade(p)) {
    vec3 mirrored = reflect(ray, normal);
    vec3 gold = mix(vec3(0.95, 0.6, 0.2), vec3(1.0), pow(1.0 - facing, 5.0));
    vec3 surroundings = sky(mirrored) * mix(0.2, 1.0, smoothstep(-0.3, 0.2, mirrored.y));
    float gleam = 0.15 * max(dot(normal, SUN), 0.0) + 2.0 * pow(max(dot(mirrored, SUN), 0.0), 24.0);
    return gold * (0.7 * open * surroundings + sun * gleam * SUNLIGHT + 0.7 * glow);
  }

  float course = abs(fract(p.y / 0.41) - 0.5);
  vec3 stone = vec3(0.56, 0.45, 0.36) * (1.0 - 0.3 * smoothstep(0.47, 0.5, course)) * (0.45 + 0.55 * smoothstep(0.0, 0.7, p.y));
  vec3 fromSky = mix(vec3(0.07, 0.12, 0.14), vec3(0.17, 0.25, 0.42), 0.5 + 0.5 * normal.y);
  vec3 bounced = vec3(0.2, 0.1, 0.05) * max(-dot(normal, SUN), 0.0);
  return stone * (sun * max(dot(normal, SUN), 0.0) * SUNLIGHT + open * (fromSky + bounced) + glow);
}

vec3 throughHaze(vec3 color, vec3 ray, float travelled) {
  return mix(sky(ray), color, exp(-0.0007 * travelled * travelled));
}

// Rings spread from under the orb, over a slow swell.
vec3 waterNormalAt(vec2 p) {
  float radius = length(p);
  vec2 rings = p / (radius + 0.2) * cos(9.0 * radius - 2.0 * iTime) * 0.035 * exp(-0.55 * radius);
  vec2 swell = 0.007 * cos(vec2(2.1, 4.3) * p + 1.5 * sin(1.3 * p.yx + 0.5 * iTime) + iTime);
  return normalize(vec3(rings + swell, 1.0).xzy);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec2 screen = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
  vec3 from = vec3(1.1 * sin(0.2 * iTime - 0.6), 1.0, 7.7);
  vec3 ray = normalize(vec3(screen + vec2(0.0, 0.1), -1.7));
  ray.xz *= turn(0.1 * from.x);

  // Water is a plane, so it needs no marching. A ray that reaches it goes round once more, mirrored.
  vec3 color = vec3(0.0);
  float share = 1.0;
  float behind = 0.0;
  for (int bounce = 0; bounce < 2; bounce++) {
    float toWater = ray.y < 0.0 ? -from.y / ray.y : FAR;
    float limit = min(toWater, FAR);
    float travelled = march(from, ray, limit);
    if (travelled < limit || limit == FAR) {
      color += share * (travelled < limit ? throughHaze(shade(from + travelled * ray, ray), ray, behind + travelled) : sky(ray));
      break;
    }
    from += toWater * ray;
    behind = toWater;
    vec3 normal = waterNormalAt(from.xz);
    share = 0.16 + 0.84 * pow(1.0 + dot(ray, normal), 5.0);
    color = (1.0 - share) * vec3(0.004, 0.03, 0.036) * (1.0 + 2.0 * sunlightAt(from));
    ray = reflect(ray, normal);
    ray.y = abs(ray.y);
  }

  color *= 1.0 - 0.07 * dot(screen, screen);
  // Bright light rolls off towards white, as on film.
  color = 1.0 - exp(-1.25 * color);
  fragColor = vec4(pow(color, vec3(1.0 / 2.0)), 1.0);
}
