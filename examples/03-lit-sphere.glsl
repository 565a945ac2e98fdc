// Step 3: light. A surface faces the way in which the distance grows fastest, so the same function gives its normal.

const int MAX_STEPS = 64;
const float HIT_DISTANCE = 0.001;

float map(vec3 p) {
  return length(p) - 1.0;
}

// Samples at the four corners of a tiny tetrahedron. Differences along each axis would take six.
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
  vec3 paint = vec3(0.8, 0.1, 0.08);
  vec3 normal = normalAt(p);
  vec3 toLight = normalize(vec3(3.0 * cos(iTime), 3.0, 4.0) - p);

  float ambient = 0.05;
  float diffuse = max(dot(normal, toLight), 0.0);
  float specular = pow(max(dot(reflect(ray, normal), toLight), 0.0), 40.0);
  return paint * (ambient + diffuse) + 0.6 * specular;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  vec2 screen = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
  vec3 eye = vec3(0.0, 0.0, 3.0);
  vec3 ray = normalize(vec3(screen, -2.0));

  vec3 color = vec3(0.0);
  float travelled = 0.0;
  for (int i = 0; i < MAX_STEPS; i++) {
    vec3 p = eye + travelled * ray;
    float clearance = map(p);
    if (clearance < HIT_DISTANCE) {
      color = shade(p, ray);
      break;
    }
    travelled += clearance;
  }
  // Light adds up linearly, but screens expect it encoded.
  fragColor = vec4(pow(color, vec3(1.0 / 2.2)), 1.0);
}
