import { type Form, JOINTS_PER_ROW, Paint } from '../view/shading.ts'

const RECORDS =
  'attribute vec4 instancePlace, instanceTurn, instanceExtent, instanceFrames;\nattribute vec2 instanceShift;'

const columns = (turn: string, extent: string): string => `
attribute float nowX, nowY, nowZ, beforeX, beforeY, beforeZ, lookSize, lookSlot;
attribute uint lookColor;
uniform float tickFraction, drawnSlot, drawnPaint;
#define instancePlace vec4(mix(vec3(beforeX, beforeY, beforeZ), vec3(nowX, nowY, nowZ), tickFraction), float(lookColor & 0xffffffu))
#define instanceTurn ${turn}
#define instanceExtent ${extent}
#define instanceFrames vec4(0.0)
#define instanceShift vec2(0.0)`
const SOLID_COLUMNS = columns('vec4(0.0, 0.0, 0.0, 1.0)', 'vec4(lookSize)')
const SPRITE_COLUMNS = columns('vec4(0.0)', 'vec4(lookSize, lookSize, 1.0, drawnPaint)')

const SKIN = `
attribute vec4 jointIndex, jointWeight;
uniform highp sampler2D instanceBones;
uniform int instanceJoints;
mat3x4 instanceJoint(int index) {
  ivec2 at = ivec2(index % ${JOINTS_PER_ROW} * 3, index / ${JOINTS_PER_ROW});
  return mat3x4(
    texelFetch(instanceBones, at, 0),
    texelFetch(instanceBones, at + ivec2(1, 0), 0),
    texelFetch(instanceBones, at + ivec2(2, 0), 0));
}
mat3x4 instanceSkin(float frame) {
  mat3x4 sum = mat3x4(0.0);
  for (int i = 0; i < 4; i++) {
    if (jointWeight[i] == 0.0) continue;
    int index = int(frame) * instanceJoints + int(jointIndex[i]);
    float next = jointWeight[i] * fract(frame);
    sum += instanceJoint(index) * (jointWeight[i] - next) + instanceJoint(index + instanceJoints) * next;
  }
  return sum;
}`

// Each of these sets `axes` and `normalAxes`, and may move `origin`.
const SOLID = `
  vec4 q = normalize(instanceTurn);
  mat3 turn = mat3(2.0 * q.w * q.w - 1.0) + 2.0 * (outerProduct(q.xyz, q.xyz) + q.w * mat3(0.0, q.z, -q.y, -q.z, 0.0, q.x, q.y, -q.x, 0.0));
  vec3 extent = instanceExtent.xyz;
  vec3 shrink = 1.0 / (extent + 1e-12);
  mat3 axes = mat3(turn[0] * extent.x, turn[1] * extent.y, turn[2] * extent.z);
  mat3 normalAxes = mat3(turn[0] * shrink.x, turn[1] * shrink.y, turn[2] * shrink.z);`
const POSE = `
  mat3x4 rows = instanceSkin(instanceFrames.x);
  if (instanceFrames.z > 0.0) rows += (instanceSkin(instanceFrames.y) - rows) * instanceFrames.z;
  mat4x3 skin = transpose(rows);
  origin += axes * skin[3];
  axes *= mat3(skin);
  normalAxes *= mat3(skin);`
const BILLBOARD = `
  mat3 toLocal = transpose(mat3(modelViewMatrix));
  mat2x3 screen = mat2x3(normalize(toLocal[0]), normalize(toLocal[1]));
  vec2 spin = instanceTurn.xyz * screen;
  spin = length(spin) > 1e-4 * length(instanceTurn.xyz) ? normalize(spin) : vec2(1.0, 0.0);
  spin = mat2(spin, -spin.y, spin.x) * vec2(cos(instanceTurn.w), sin(instanceTurn.w));
  mat3 axes = mat3(screen * spin * instanceExtent.x, screen * vec2(-spin.y, spin.x) * instanceExtent.y, toLocal[2]);
  mat3 normalAxes = toLocal;
  origin += axes * vec3(instanceShift, 0.0);
  spriteCorner = position.xy * 2.0;
  spriteFrame = instanceFrames;
  spriteExtent = instanceExtent;`

const SPRITE_VARYINGS = 'varying vec2 spriteCorner;\nflat varying vec4 spriteFrame, spriteExtent;'
const OBJECT_SPACE = (code: string): string => `#ifdef USE_NORMALMAP_OBJECTSPACE\n${code}\n#endif`

/**
 * Makes any vertex shader draw instances: its model matrices become those of the instance, so that it works just as it
 * would on a plain mesh.
 */
export function instancedVertex(source: string, { kind, columns, bones }: Form): string {
  const isSolid = kind === 'solid'
  return `
${columns ? (isSolid ? SOLID_COLUMNS : SPRITE_COLUMNS) : RECORDS}
${bones ? SKIN : ''}
${isSolid ? '' : SPRITE_VARYINGS}
${OBJECT_SPACE('flat varying mat3 instanceNormalMap;')}
varying vec3 lookTint;
mat4 instanceModel, instanceModelView;
mat3 instanceNormal;
void instanceBegin() {
  vec4 place = instancePlace;
  vec3 origin = place.xyz;
  ${isSolid ? SOLID : BILLBOARD}
  ${bones ? POSE : ''}
  mat4 local = mat4(axes);
  local[3].xyz = origin;
  instanceModel = modelMatrix * local;
  instanceModelView = modelViewMatrix * local;
  instanceNormal = normalMatrix * normalAxes;
${OBJECT_SPACE('instanceNormalMap = instanceNormal;')}
  vec3 encoded = vec3((uvec3(uint(place.w)) >> uvec3(16, 8, 0)) & 255u) / 255.0;
  lookTint = mix(encoded / 12.92, pow((encoded + 0.055) / 1.055, vec3(2.4)), step(0.04045, encoded));
}
#define modelMatrix instanceModel
#define modelViewMatrix instanceModelView
#define normalMatrix instanceNormal
#define instanceMatrix mat4(1.0)
#define main instanceMain
${source}
#undef main
void main() {
  instanceBegin();
  instanceMain();
  ${columns ? 'if (lookSlot != drawnSlot) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);' : ''}
}`
}

const SHEET = `
vec4 spriteSample(sampler2D sheet, mat3 transform) {
  // Half a texel inside the frame, so that its neighbours do not bleed in.
  vec2 inset = 0.5 / vec2(textureSize(sheet, 0));
  vec2 at = mix(spriteFrame.xy, spriteFrame.zw, spriteCorner * 0.5 + 0.5);
  at = clamp(at, min(spriteFrame.xy, spriteFrame.zw) + inset, max(spriteFrame.xy, spriteFrame.zw) - inset);
  return texture(sheet, (transform * vec3(at, 1.0)).xy);
}`

const paintSprite = (sheets: readonly number[]): string => `
int paint = int(spriteExtent.w) / 2;
float radius = length(spriteCorner);
float pixel = length(dFdx(spriteCorner));
if (paint == ${Paint.glow}) {
  float heat = max(0.0, 1.0 - radius * radius);
  diffuseColor.rgb = mix(diffuseColor.rgb, vec3(1.0), 0.35 * pow(heat, 12.0));
  diffuseColor.a *= heat * heat;
} else if (paint < ${Paint.sheet}) {
  diffuseColor.a *= clamp((1.0 - radius) / pixel + 0.5, 0.0, 1.0);
  if (paint == ${Paint.ring}) diffuseColor.a *= clamp((radius - 0.8) / pixel + 1.0, 0.0, 1.0);
}
${sheets.map((at) => `else if (paint == ${Paint.sheet + at}) diffuseColor *= spriteSample(sheet${at}, sheetTransform${at});`).join('\n')}
diffuseColor.a *= clamp(spriteExtent.z, 0.0, 1.0);
if (diffuseColor.a <= 0.0) discard;`
const ADD = 'if (int(spriteExtent.w) % 2 == 1) gl_FragColor.a = 0.0;'

const PAINT_BAR = `
vec2 inside = spriteCorner / (1.0 - 0.3 * spriteExtent.y / spriteExtent.xy);
if (max(abs(inside.x), abs(inside.y)) > 1.0 || inside.x * 0.5 + 0.5 >= spriteFrame.x) diffuseColor.rgb = vec3(0.01);`

function after(source: string, chunk: string, code: string): string {
  return source.replace(`#include <${chunk}>`, (line) => `${line}\n${code}`)
}

/** Tints a fragment shader of three's, and paints sprites and bars. Any shader can read `lookTint`. */
export function instancedFragment(source: string, { kind, tinted, sheets = [] }: Form): string {
  const indices = [...sheets.keys()]
  const paint = { solid: '', sprite: paintSprite(indices), bar: PAINT_BAR }[kind]
  const painted = after(source, 'color_fragment', `${tinted ? 'diffuseColor.rgb *= lookTint;' : ''}${paint}`)
  const turned = after(painted, 'normalmap_pars_fragment', OBJECT_SPACE('#define normalMatrix instanceNormalMap'))
  return `
varying vec3 lookTint;
${OBJECT_SPACE('flat varying mat3 instanceNormalMap;')}
${kind === 'solid' ? '' : SPRITE_VARYINGS + SHEET}
${indices.map((at) => `uniform sampler2D sheet${at};\nuniform mat3 sheetTransform${at};`).join('\n')}
${kind === 'sprite' ? after(turned, 'premultiplied_alpha_fragment', ADD) : turned}`
}
