// Hills whose height is octaves of a noise image: six lookups at every step of the march.
float heightAt(vec2 at) {
  float height = 0., weight = 1.;
  for (int octave = 0; octave < 6; octave++) {
    height += weight * textureLod(iChannel0, at / 256., 0.).x;
    at = mat2(1.6, 1.2, -1.2, 1.6) * at;
    weight *= .42;
  }
  return height;
}

void mainImage(out vec4 color, vec2 pixel) {
  vec3 eye = vec3(3., 2.2, iTime), ray = normalize(vec3((2. * pixel - iResolution.xy) / iResolution.y - vec2(0., .6), 1.6));
  float along = 0.;
  for (int i = 0; i < 96; i++) {
    vec3 p = eye + ray * along;
    float above = p.y - heightAt(p.xz);
    if (above < .002 * along || along > 30.) break;
    along += .5 * above;
  }
  vec2 at = (eye + ray * along).xz, aside = vec2(.02, 0.);
  vec3 normal = normalize(vec3(heightAt(at) - heightAt(at + aside), aside.x, heightAt(at) - heightAt(at + aside.yx)));
  vec3 ground = vec3(.5, .45, .3) * (.2 + max(dot(normal, vec3(.6, .64, .48)), 0.));
  color = vec4(mix(ground, vec3(.7, .8, .9), min(along / 30., 1.)), 1.);
}
