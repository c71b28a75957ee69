import { MurmuraError } from '@murmura/ecs-core'
import { checkArray, checkNumber, checkOptions, show } from '@murmura/ecs-core/base'
import type { Texture } from 'three'
import { Frame } from '../generated/records.generated.ts'
import type { Span } from './clips.ts'
import type { SpriteShape } from './shapes.ts'

const MAX_FRAMES = 1 << 20

type Sheet = Omit<SpriteShape, 'sprite'>
type Rectangle = NonNullable<Sheet['frames']>[number]

/** The frames of a sprite sheet. */
export interface Frames {
  readonly frameCount: number
  readonly clips: ReadonlyMap<string, Span>
  /** Writes a `Frame` for each, given the size of the picture in pixels. */
  describe(out: Float32Array, width: number, height: number): void
}

function checkFrames(place: string, { frames, columns, rows }: Sheet): void {
  if (frames === undefined) return
  if (columns !== undefined || rows !== undefined)
    throw new MurmuraError(`${place} has both "frames" and a grid. Leave out "columns" and "rows".`)
  checkArray(`${place}: "frames"`, frames, '{ x, y, width, height }')
  for (const [index, frame] of frames.entries()) {
    const here = `${place}: frames[${index}]`
    checkOptions(here, frame, ['x', 'y', 'width', 'height'])
    for (const key of ['x', 'y'] as const) checkNumber(`${here}.${key}`, frame[key], { min: 0 })
    for (const key of ['width', 'height'] as const) checkNumber(`${here}.${key}`, frame[key], { above: 0 })
  }
}

function clipsOf(place: string, { clips = {} }: Sheet, frameCount: number): Map<string, Span> {
  checkOptions(`${place}: "clips"`, clips, Object.keys(clips ?? {}))
  const entries = Object.entries(clips).map(([name, clip]) => {
    const here = `${place}, clip ${show(name)}`
    checkOptions(here, clip, ['from', 'to', 'frameRate'])
    const first = checkNumber(`${here}: "from"`, clip.from, { integer: true, min: 0, max: frameCount - 1 })
    const span = checkNumber(`${here}: "to"`, clip.to, { integer: true, min: first, max: frameCount - 1 }) + 1 - first
    const frameRate = checkNumber(`${here}: "frameRate"`, clip.frameRate ?? 12, { above: 0 })
    return [name, { first, span, seconds: span / frameRate }] as const
  })
  return new Map(entries)
}

/** Checks how a picture is to be cut. Frames keep their proportions, and the longest side of any is 1. */
export function cutSheet(place: string, sheet: Sheet, texture: Texture | undefined): Frames {
  checkFrames(place, sheet)
  const { frames } = sheet
  const [columns, rows] = (['columns', 'rows'] as const).map((key) =>
    checkNumber(`${place}: "${key}"`, sheet[key] ?? 1, { integer: true, min: 1 }),
  )
  const frameCount = frames?.length ?? columns * rows
  checkNumber(`${place}: the number of frames`, frameCount, { min: 1, max: MAX_FRAMES })
  const isCut = (frames ?? sheet.columns ?? sheet.rows) !== undefined
  const describe = (out: Float32Array, width: number, height: number): void => {
    if (!isCut) out.set([0, 0, 1, 1, 1, 1])
    if (!(isCut && width > 0 && height > 0)) return
    const cell = (index: number): Rectangle => ({
      x: ((index % columns) * width) / columns,
      y: (Math.floor(index / columns) * height) / rows,
      width: width / columns,
      height: height / rows,
    })
    const rectangles = frames ?? Array.from({ length: frameCount }, (_, index) => cell(index))
    const longest = rectangles.reduce((most, frame) => Math.max(most, frame.width, frame.height), 0)
    const v = (y: number): number => (texture?.flipY ? 1 - y / height : y / height)
    for (const [index, frame] of rectangles.entries()) {
      const corners = [frame.x / width, v(frame.y + frame.height), (frame.x + frame.width) / width, v(frame.y)]
      out.set(corners, index * Frame.floats + Frame.corners)
      out.set([frame.width / longest, frame.height / longest], index * Frame.floats + Frame.sides)
    }
  }
  return { frameCount, clips: clipsOf(place, sheet, frameCount), describe }
}
