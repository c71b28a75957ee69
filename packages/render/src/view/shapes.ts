import { checkNumber } from '@murmura/ecs-core/base'
import type { AnimationClip, BufferGeometry, Material, Object3D, Texture } from 'three'
import type { FieldPath } from './fields.ts'

/** A geometry of about unit size, with a material or one for each of its groups. */
export interface GeometryShape {
  readonly geometry: BufferGeometry
  readonly material?: Material | readonly Material[]
}

/** A model of any number of meshes, rigged or not. */
export interface ModelShape {
  /** What `GLTFLoader` gives, or the like. */
  readonly model: { readonly scene: Object3D; readonly animations?: readonly AnimationClip[] }
  /** Scales it to this height at rest, in metres. */
  readonly height?: number
  /** Puts its middle at the entity's position, instead of its origin. Default: false. */
  readonly centered?: boolean
  /** The way it faces, which is turned to the entity's forward. Default: `+z`, as glTF has it. */
  readonly facing?: '+z' | '-z' | '+x' | '-x'
  /** The names of the materials that take the look's colour. Default: all. */
  readonly tinted?: readonly string[]
  /** The names of the clips to bake. Default: all. */
  readonly clips?: readonly string[]
  /** Baked frames per second. Default: from 24 to 120, as each clip needs. */
  readonly frameRate?: number
}

/** How far a shape is drawn. It counts only when `view.update` is given a camera. */
export interface ShapeRange {
  /** How far from the camera it is drawn at all. */
  readonly maxDistance?: number
  /** Metres beyond the picture in which it is still drawn, for long shadows or a shader that moves vertices. */
  readonly margin?: number
}

/** What meshes and models have in common. */
export interface SolidOptions extends ShapeRange {
  /** Fields for its materials' shaders to read, by the name of the attribute: `{ heat: [Engine, 'heat'] }`. */
  readonly attributes?: Readonly<Record<string, FieldPath>>
  /** Up to four simpler forms, each from a distance on. What one leaves out is as in the shape itself. */
  readonly levels?: readonly ((GeometryShape | ModelShape) & { readonly distance: number })[]
}

/** A picture that always faces the camera, or a sheet of such frames. */
export interface SpriteShape extends ShapeRange {
  readonly sprite: Texture
  /** Cuts the picture into a grid, whose frames count from 0 at the top left, row by row. Default: 1. */
  readonly columns?: number
  /** Default: 1. */
  readonly rows?: number
  /** Instead of a grid: where each frame is, in pixels from the top left. */
  readonly frames?: readonly {
    readonly x: number
    readonly y: number
    readonly width: number
    readonly height: number
  }[]
  /** Instead of either: the parsed JSON that a packer such as TexturePacker or Aseprite wrote, with its flip books. */
  readonly atlas?: object
  /** The point of a frame that is at the entity, from [0, 0] at the top left to [1, 1]. Default: the middle. */
  readonly anchor?: readonly [number, number]
  /** Flip books for `Animated` to play: the first and last frame, and frames per second (default: 12). */
  readonly clips?: Readonly<Record<string, { readonly from: number; readonly to: number; readonly frameRate?: number }>>
}

/** What a `Look`'s shape name stands for. The look's colour tints it, and its size scales it. */
export type ViewShape = ((GeometryShape | ModelShape) & SolidOptions) | SpriteShape

export function checkDistance(place: string, { maxDistance = Infinity }: ShapeRange): number {
  return maxDistance === Infinity ? maxDistance : checkNumber(`${place}: "maxDistance"`, maxDistance, { above: 0 })
}
