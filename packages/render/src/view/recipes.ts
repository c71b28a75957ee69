import { MurmuraError } from '@murmura/ecs-core'
import { checkArray, checkNumber, checkOptions, show } from '@murmura/ecs-core/base'
import {
  Box3,
  BoxGeometry,
  type BufferAttribute,
  type BufferGeometry,
  CapsuleGeometry,
  ConeGeometry,
  CylinderGeometry,
  MeshStandardMaterial,
  PlaneGeometry,
  SphereGeometry,
  type Texture,
  Vector3,
} from 'three'
import { MAX_FURTHER_LEVELS } from '../generated/culling.generated.ts'
import { type Scalar, scalarsOf } from './fields.ts'
import { bakeModel, type Level, reachOf } from './model.ts'
import type { Range } from './selection.ts'
import { Paint, type Shading } from './shading.ts'
import {
  checkDistance,
  type GeometryShape,
  type ModelShape,
  type ShapeRange,
  type SolidOptions,
  type SpriteShape,
  type ViewShape,
} from './shapes.ts'
import { cutSheet, type Frames } from './sheet.ts'

/** A mesh or model as a batch needs it. */
export interface Solid {
  readonly levels: readonly Level[]
  /** Whether its second level is for crowds, not for a distance. */
  readonly coarsens: boolean
  readonly attributes: ReadonlyMap<string, readonly Scalar[]>
  readonly range: Range
  readonly box: Box3
}

/** A sprite or a sheet as a batch needs it. */
export interface Flat extends Frames {
  /** A `Paint`, or a picture. */
  readonly source: number | Texture
  readonly range: Range
  readonly box: Box3
}

export type Recipe = Solid | Flat

export const UNIT_BOX = new Box3(new Vector3(-0.5, -0.5, -0.5), new Vector3(0.5, 0.5, 0.5))
/** A solid is drawn this many times its own reach outside the picture, since its shadow may fall inside. */
const SHADOW_REACH = 3
const RANGE_OPTIONS = ['maxDistance', 'margin']
const SOLID_OPTIONS = ['attributes', 'levels', ...RANGE_OPTIONS]
const MODEL_OPTIONS = ['model', 'height', 'centered', 'facing', 'tinted', 'clips', 'frameRate']
const SPRITE_OPTIONS = ['sprite', 'columns', 'rows', 'frames', 'atlas', 'anchor', 'clips', ...RANGE_OPTIONS]
const TAKEN_NAMES = /^(instance[A-Z]|joint(Index|Weight)$|gl_|(position|normal|tangent|color|uv\d?|lookTint)$)/

function rangeOf(place: string, shape: ShapeRange, reach: number, distances: readonly number[] = []): Range {
  const margin = checkNumber(`${place}: "margin"`, shape.margin ?? 0, { min: 0 })
  return { reach, margin, distances, maxDistance: checkDistance(place, shape) }
}

function geometryLevel(place: string, { geometry, material }: GeometryShape): Level {
  if (!geometry?.isBufferGeometry || !geometry.hasAttribute('position')) {
    throw new MurmuraError(
      `${place} needs a three.js "geometry" with positions, a glTF "model", or a texture as "sprite", but got ${show(geometry)}.`,
    )
  }
  const materials = [material ?? new MeshStandardMaterial({ roughness: 0.65 })].flat()
  const wrong = materials.findIndex((each) => !each?.isMaterial)
  if (wrong >= 0 || materials.length === 0) {
    const got = show(wrong >= 0 ? materials[wrong] : material)
    throw new MurmuraError(`${place}: "material" must be a three.js material, or an array of them, but got ${got}.`)
  }
  const isList = Array.isArray(material)
  if (isList && geometry.groups.length === 0)
    throw new MurmuraError(`${place} has an array of materials, but its geometry has no groups. Give it one material.`)
  const box = new Box3().setFromBufferAttribute(geometry.attributes.position as BufferAttribute)
  const reach = reachOf(box)
  const form = { kind: 'solid', tinted: true } as const
  return { parts: [{ geometry: geometry.clone(), material: isList ? materials : materials[0], form }], box, reach }
}

function attributesOf(place: string, { attributes = {} }: SolidOptions, levels: readonly Level[]): Solid['attributes'] {
  checkOptions(`${place}: "attributes"`, attributes, Object.keys(attributes ?? {}))
  const entries = Object.entries(attributes).map(([name, path]) => {
    const here = `${place}: the attribute ${show(name)}`
    if (!/^[a-z]\w*$/i.test(name)) throw new MurmuraError(`${here} needs a name of letters, digits and underscores.`)
    if (TAKEN_NAMES.test(name) || levels.some(({ parts }) => parts.some((part) => part.geometry.hasAttribute(name))))
      throw new MurmuraError(`${here} has a name that the geometry or the shader uses already. Rename it.`)
    return [name, scalarsOf(here, path, 4)] as const
  })
  return new Map(entries)
}

function solidOf(place: string, shape: (GeometryShape | ModelShape) & SolidOptions, shading: Shading): Solid {
  const levelOf = (here: string, own: GeometryShape | ModelShape, further: readonly string[]): Level => {
    checkOptions(here, own, [...('model' in Object(own) ? MODEL_OPTIONS : ['geometry', 'material']), ...further])
    const level = 'model' in own ? bakeModel(here, { ...shape, ...own }) : geometryLevel(here, { ...shape, ...own })
    for (const material of level.parts.flatMap((part) => part.material)) shading.check(here, material)
    return level
  }
  const levels = [levelOf(place, shape, SOLID_OPTIONS)]
  const distances: number[] = []
  const { levels: further = [] } = shape
  if (checkArray(`${place}: "levels"`, further, 'shapes with a distance').length > MAX_FURTHER_LEVELS)
    throw new MurmuraError(`${place} has ${further.length} further levels, and can have ${MAX_FURTHER_LEVELS}.`)
  for (const [index, level] of further.entries()) {
    const here = `${place}, levels[${index}]`
    levels.push(levelOf(here, level, ['distance']))
    distances.push(checkNumber(`${here}: "distance"`, level.distance, { above: distances.at(-1) ?? 0 }))
  }
  const range = rangeOf(place, shape, SHADOW_REACH * Math.max(...levels.map(({ reach }) => reach)), distances)
  return { levels, coarsens: false, attributes: attributesOf(place, shape, levels), range, box: levels[0].box }
}

function flatOf(place: string, source: Flat['source'], shape: Omit<SpriteShape, 'sprite'> = {}): Flat {
  const frames = cutSheet(place, shape, typeof source === 'number' ? undefined : source)
  const [across, down] = frames.anchor
  const box = UNIT_BOX.clone().translate(new Vector3(0.5 - across, down - 0.5, 0))
  return { ...frames, source, range: rangeOf(place, shape, frames.reach), box }
}

/** Checks a user's shape and turns it into a recipe. */
export function recipeOf(name: string, shape: ViewShape, shading: Shading): Recipe {
  const place = `Shape "${name}"`
  if (!('sprite' in Object(shape))) return solidOf(place, shape as GeometryShape, shading)
  const { sprite } = shape as SpriteShape
  checkOptions(place, shape, SPRITE_OPTIONS)
  if (!sprite?.isTexture) throw new MurmuraError(`${place} needs a texture as "sprite", but got ${show(sprite)}.`)
  return flatOf(place, sprite, shape as SpriteShape)
}

function mesh(geometry: (sides: number) => BufferGeometry, coarsens = true): Solid {
  const levels = (coarsens ? [24, 6] : [0]).map((sides) => geometryLevel('', { geometry: geometry(sides) }))
  const range = rangeOf('', {}, SHADOW_REACH * levels[0].reach)
  return { levels, coarsens, attributes: new Map(), range, box: levels[0].box }
}

/** The shapes that every view knows. Each fills a unit cube. */
export const BUILT_IN: ReadonlyMap<string, () => Recipe> = new Map<string, () => Recipe>([
  ['sphere', () => mesh((sides) => new SphereGeometry(0.5, sides, (sides * 2) / 3))],
  ['box', () => mesh(() => new BoxGeometry(), false)],
  ['capsule', () => mesh((sides) => new CapsuleGeometry(0.5, 1, sides / 3, sides).scale(1, 0.5, 1))],
  ['cylinder', () => mesh((sides) => new CylinderGeometry(0.5, 0.5, 1, sides))],
  ['cone', () => mesh((sides) => new ConeGeometry(0.5, 1, sides))],
  ['plane', () => mesh(() => new PlaneGeometry().rotateX(-Math.PI / 2), false)],
  ['dot', () => flatOf('', Paint.dot)],
  ['ring', () => flatOf('', Paint.ring)],
  ['glow', () => flatOf('', Paint.glow)],
])
