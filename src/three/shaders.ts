/**
 * Makes three.js's own materials draw a marched surface. Their fragment shaders stay as they are, but what they take
 * for varyings become globals, filled from the ray's hit. Lights, shadows, fog and clipping then work as on any mesh.
 */
import { type IUniform, type Material, ShaderChunk } from "three";
import type { CompiledField } from "./field.ts";

/** `color` is the standard material. The others draw shadow maps: `distance` a point light's, `depth` all the rest. */
type Role = "color" | "depth" | "distance";

/** Covers the box's rectangle on the screen. Unlike the box's own faces, that holds with the camera inside it. */
const VERTEX = /* glsl */ `
uniform vec3 marchLow, marchHigh;
out vec3 marchStart, marchRay;

void main() {
  vec2 low = vec2(1), high = vec2(-1);
  for (int i = 0; i < 8; i++) {
    vec3 corner = mix(marchLow, marchHigh, bvec3(i & 1, i & 2, i & 4));
    vec4 clip = projectionMatrix * (modelViewMatrix * vec4(corner, 1));
    bool isAhead = clip.w > 0.0 && length(corner) < 1e8;
    low = min(low, isAhead ? clip.xy / clip.w : vec2(-1));
    high = max(high, isAhead ? clip.xy / clip.w : vec2(1));
  }
  gl_Position = vec4(clamp(mix(low - 0.01, high + 0.01, position.xy + 0.5), -1.0, 1.0), 0.5, 1);

  #ifdef USE_REVERSED_DEPTH_BUFFER
    const vec2 planes = vec2(1, 0);
  #else
    const vec2 planes = vec2(-1, 1);
  #endif
  mat4 viewFromClip = inverse(projectionMatrix), shapeFromView = inverse(modelViewMatrix);
  vec4 near = viewFromClip * vec4(gl_Position.xy, planes.x, 1), far = viewFromClip * vec4(0, 0, planes.y, 1);
  near /= near.w;
  vec3 heading = projectionMatrix[2][3] == 0.0 ? vec3(0, 0, -1) : near.xyz / -near.z;
  marchStart = (shapeFromView * near).xyz;
  marchRay = mat3(shapeFromView) * heading * (near.z - far.z / max(far.w, 1e-8));
}`;

const DECLARATIONS = /* glsl */ `
in vec3 marchStart, marchRay;
uniform mat4 modelMatrix, modelViewMatrix, projectionMatrix;
uniform mat3 normalMatrix;
#if NUM_SPOT_LIGHT_COORDS > 0
  uniform mat4 spotLightMatrix[NUM_SPOT_LIGHT_COORDS];
#endif
#if NUM_DIR_LIGHT_SHADOWS > 0
  uniform mat4 directionalShadowMatrix[NUM_DIR_LIGHT_SHADOWS];
#endif
#if NUM_POINT_LIGHT_SHADOWS > 0
  uniform mat4 pointShadowMatrix[NUM_POINT_LIGHT_SHADOWS];
#endif
#undef DOUBLE_SIDED
#undef varying
#define varying
#define HAS_NORMAL`;

/** A mesh casts its shadow with its back faces. A ray finds the front, and sinks it so that it cannot shade itself. */
const sinking = ({ found }: CompiledField): string => /* glsl */ `
  float marchTexel = length(marchSpread[0] + marchSpread[1] * ${found.distance});
  marchDistance += 2e-3 * marchDistance + 2.5 * marchTexel / max(-dot(${found.normal}, marchHeading), 0.1);`;

const opening = (field: CompiledField, role: Role): string => /* glsl */ `
  vec3 marchHeading = normalize(marchRay);
  mat2x3 marchSpread = mat2x3(dFdx(marchStart), dFdx(marchHeading));
  if (!${field.march}(marchStart, marchHeading, length(marchRay))) discard;
  float marchDistance = ${field.found.distance};
  ${role === "color" ? "" : sinking(field)}
  vec4 marchPoint = vec4(marchStart + marchDistance * marchHeading, 1);
  vec4 mvPosition = modelViewMatrix * marchPoint, worldPosition = modelMatrix * marchPoint;
  vec4 marchClip = projectionMatrix * mvPosition;
  #ifdef USE_REVERSED_DEPTH_BUFFER
    gl_FragDepth = marchClip.z / marchClip.w;
  #else
    gl_FragDepth = 0.5 * marchClip.z / marchClip.w + 0.5;
  #endif
  #include <clipping_planes_vertex>`;

const LOGARITHMIC_DEPTH = /* glsl */ `
  #ifdef USE_LOGARITHMIC_DEPTH_BUFFER
    if (projectionMatrix[2][3] != 0.0) gl_FragDepth = log2(1.0 + marchClip.w) * logDepthBufFC * 0.5;
  #endif`;

const varyingsOf = ({ found }: CompiledField): Record<Role, string> => ({
  depth: "vHighPrecisionZW = marchClip.zw;",
  distance: "vWorldPosition = worldPosition.xyz;",
  color: /* glsl */ `
    vec3 transformedNormal = normalize(normalMatrix * ${found.normal});
    vViewPosition = -mvPosition.xyz;
    #include <normal_vertex>
    #include <shadowmap_vertex>
    #include <fog_vertex>`,
});

/** The shape's own traits act as a material's maps do. Each goes in ahead of the chunk that it is listed under. */
const traitsOf = ({ found }: CompiledField): Record<string, string> => ({
  map_fragment: `diffuseColor.rgb *= ${found.color};`,
  lights_physical_fragment: `roughnessFactor *= ${found.roughness}; metalnessFactor *= ${found.metallic};`,
  opaque_fragment: `outgoingLight = mix(outgoingLight, diffuseColor.rgb, ${found.unlit}) + ${found.emission};`,
});

function fragmentOf(source: string, field: CompiledField, role: Role): string {
  const traits = role === "color" ? traitsOf(field) : {};
  const body = source
    .replace(/void main\s*\(\)\s*\{/, (head) => `${head}${opening(field, role)}\n${varyingsOf(field)[role]}\n`)
    .replace("#include <logdepthbuf_fragment>", LOGARITHMIC_DEPTH)
    .replace(/#include <(\w+)>/g, (line, chunk) => (chunk in traits ? `${traits[chunk]}\n${line}` : line));
  return `${field.glsl.source}\n${DECLARATIONS}\n${body}`;
}

/** Every word of three.js's shaders. The shape's own code may use none of them. */
export function reservedWords(): string[] {
  return [...new Set(Object.values(ShaderChunk).join().match(/\w+/g))];
}

export function marching<Kind extends Material>(
  material: Kind,
  role: Role,
  field: CompiledField,
  uniforms: Readonly<Record<string, IUniform>>,
): Kind {
  material.customProgramCacheKey = () => field.glsl.source;
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = VERTEX;
    shader.fragmentShader = fragmentOf(shader.fragmentShader, field, role);
  };
  return material;
}
