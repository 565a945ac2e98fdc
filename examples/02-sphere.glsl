// Step 2: sphere tracing. The world is one function, which says how far any point is from the nearest surface.
// A ray can always go that far without passing through anything.

const int MAX_STEPS = 64;
const float HIT_DISTANCE = 0.001;

float map(vec3 p) {
  return length(p) - 1.0;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
  // (0, 0) in the middle, and y from -1 to 1.
  vec2 screen = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
  vec3 eye = vec3(0.0, 0.0, 3.0);
  vec3 ray = normalize(vec3(screen, -2.0));

  vec3 color = vec3(0.0);
  float travelled = 0.0;
  for (int i = 0; i < MAX_STEPS; i++) {
    float clearance = map(eye + travelled * ray);
    if (clearance < HIT_DISTANCE) {
      color = vec3(1.0);
      break;
    }
    travelled += clearance;
  }
  fragColor = vec4(color, 1.0);
}
