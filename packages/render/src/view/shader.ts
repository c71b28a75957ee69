import type { Material } from 'three'

/** What the shader of one batch is told. */
export interface InstanceUniforms {
  /** How far to go from the previous pose to the current one. */
  readonly tickFraction: { value: number }
  /** In column form, instances of any other slot are not drawn. */
  readonly drawnSlot: { value: number }
}

/** How a batch feeds its shader. */
export interface InstanceLayout {
  /** Packed instances with rotation and scale, as against the world's own columns. */
  readonly packed: boolean
  /** See `Recipe.sprite`. */
  readonly sprite: string | undefined
}

const COLUMN_INPUTS = `
attribute uint lookColor;
attribute float lookSlot;
uniform float drawnSlot;
vec3 instanceExtent() { return vec3(lookSlot == drawnSlot ? lookSize : 0.0); }
vec3 instanceTurn(vec3 v) { return v; }
`
const PACKED_INPUTS = `
attribute float lookColor;
attribute vec4 turnNow, turnBefore;
attribute vec3 stretch;
vec3 instanceExtent() { return stretch * lookSize; }
vec3 instanceTurn(vec3 v) {
  vec4 q = normalize(mix(dot(turnBefore, turnNow) < 0.0 ? -turnBefore : turnBefore, turnNow, tickFraction));
  return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}
`
const SHARED_INPUTS = `
attribute float nowX, nowY, nowZ, beforeX, beforeY, beforeZ, lookSize;
uniform float tickFraction;
varying vec3 lookTint;
varying vec2 spriteCorner;
`
const PLACE = `
vec3 instanceCentre = mix(vec3(beforeX, beforeY, beforeZ), vec3(nowX, nowY, nowZ), tickFraction);
vec3 encodedTint = vec3((uvec3(uint(lookColor)) >> uvec3(16, 8, 0)) & 255u) / 255.0;
lookTint = mix(encodedTint / 12.92, pow((encodedTint + 0.055) / 1.055, vec3(2.4)), step(0.04045, encodedTint));
spriteCorner = position.xy * 2.0;
// Rows that are not drawn may hold anything, NaN included.
if (instanceExtent() == vec3(0.0)) instanceCentre = vec3(0.0);
`
const MESH_NORMAL = 'objectNormal = instanceTurn(objectNormal / (instanceExtent() + 1e-12));'
const MESH_VERTEX = `${PLACE} transformed = instanceCentre + instanceTurn(transformed * instanceExtent());`
const SPRITE_VERTEX = `${PLACE} transformed = instanceCentre;`
/** A sprite faces the camera, and spins to where its +X axis points on the screen. */
const SPRITE_PROJECTION = `
vec2 spin = (modelViewMatrix * vec4(instanceTurn(vec3(1.0, 0.0, 0.0)), 0.0)).xy;
spin = isSpun && length(spin) > 1e-4 ? normalize(spin) : vec2(1.0, 0.0);
mvPosition.xy += mat2(spin, -spin.y, spin.x) * (position.xy * instanceExtent().xy) * length(modelViewMatrix[0].xyz);
gl_Position = projectionMatrix * mvPosition;
`

function after(source: string, chunk: string, code: string): string {
  return source.replace(`#include <${chunk}>`, (line) => `${line}\n${code}`)
}

/** Teaches one of three's materials to build each instance's transform and colour from attributes. */
export function instanced<M extends Material>(
  material: M,
  { packed, sprite }: InstanceLayout,
  uniforms: InstanceUniforms,
): M {
  material.customProgramCacheKey = (): string => `murmura ${packed} ${sprite}`
  material.onBeforeCompile = (shader): void => {
    Object.assign(shader.uniforms, uniforms)
    let vertex = `${SHARED_INPUTS}${packed ? PACKED_INPUTS : COLUMN_INPUTS}${shader.vertexShader}`
    if (sprite === undefined)
      vertex = after(after(vertex, 'beginnormal_vertex', MESH_NORMAL), 'begin_vertex', MESH_VERTEX)
    else {
      const isSpun = `bool isSpun = ${packed ? 'abs(turnNow.w) < 1.0' : 'false'};`
      vertex = after(after(vertex, 'begin_vertex', SPRITE_VERTEX), 'project_vertex', isSpun + SPRITE_PROJECTION)
    }
    const paint = sprite
      ? `float radius = length(spriteCorner); float pixel = length(dFdx(spriteCorner));\n${sprite}`
      : ''
    const fragment = `varying vec3 lookTint;\nvarying vec2 spriteCorner;\n${shader.fragmentShader}`
    shader.vertexShader = vertex
    shader.fragmentShader = after(fragment, 'color_fragment', `diffuseColor.rgb *= lookTint;\n${paint}`)
  }
  return material
}
