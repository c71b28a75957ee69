import { MurmuraError } from '@murmura/ecs-core'
import { checkArray, checkNumber, checkOptions, show } from '@murmura/ecs-core/base'
import type { Texture } from 'three'
import { Frame } from '../generated/records.generated.ts'
import { type Atlas, type Cut, readAtlas } from './atlas.ts'
import type { Span } from './clips.ts'
import type { SpriteShape } from './shapes.ts'

const MAX_FRAMES = 1 << 20
/** A kernel numbers them in 16 bits. */
const MAX_CLIPS = 65_535
const FRAME_RATE = 12
/** A frame that shows longer than others is repeated, up to this many times. */
const MOST_REPEATS = 32

type Sheet = Omit<SpriteShape, 'sprite'>
type Anchor = readonly [number, number]

/** The frames of a sprite sheet. */
export interface Frames {
  readonly frameCount: number
  /** The frames, and after them the copies that flip books run through. */
  readonly entryCount: number
  readonly clips: ReadonlyMap<string, Span>
  readonly anchor: Anchor
  /** How far from its entity a frame reaches. */
  readonly reach: number
  /** Writes a `Frame` for each entry, given the size of the picture in pixels. */
  describe(out: Float32Array, width: number, height: number): void
}

/** The frames that are listed, unless the sheet is a grid. */
function listedIn(place: string, { atlas, frames, columns, rows }: Sheet): Atlas | undefined {
  if ([atlas, frames, columns ?? rows].filter((way) => way !== undefined).length > 1)
    throw new MurmuraError(`${place} can have only one of "atlas", "frames", and a grid of "columns" and "rows".`)
  if (atlas !== undefined) return readAtlas(`${place}: "atlas"`, atlas)
  if (frames === undefined) return undefined
  checkArray(`${place}: "frames"`, frames, '{ x, y, width, height }, or the JSON of a packer as "atlas"')
  for (const [index, frame] of frames.entries()) {
    const here = `${place}: frames[${index}]`
    checkOptions(here, frame, ['x', 'y', 'width', 'height'])
    for (const key of ['x', 'y'] as const) checkNumber(`${here}.${key}`, frame[key], { min: 0 })
    for (const key of ['width', 'height'] as const) checkNumber(`${here}.${key}`, frame[key], { above: 0 })
  }
  return { cuts: frames, books: new Map() }
}

function anchorOf(place: string, { anchor }: Sheet): Anchor | undefined {
  if (anchor === undefined) return undefined
  checkArray(`${place}: "anchor"`, anchor, 'two numbers')
  return [checkNumber(`${place}: anchor[0]`, anchor[0]), checkNumber(`${place}: anchor[1]`, anchor[1])]
}

const commonDivisor = (left: number, right: number): number => (right ? commonDivisor(right, left % right) : left)

/** A clip is a run of entries, so an atlas's flip books add copies of their frames. */
function clipsOf(
  place: string,
  { clips = {} }: Sheet,
  atlas: Atlas | undefined,
  frameCount: number,
): { spans: Map<string, Span>; copies: number[] } {
  const spans = new Map<string, Span>()
  const copies: number[] = []
  for (const [name, book] of atlas?.books ?? []) {
    const times = book.map((frame) => atlas?.cuts[frame].milliseconds ?? 1000 / FRAME_RATE)
    const whole = times.map(Math.ceil)
    const step = whole.reduce((most, time) => Math.max(most, time / MOST_REPEATS), whole.reduce(commonDivisor))
    const first = frameCount + copies.length
    for (const [at, frame] of book.entries()) copies.push(...Array(Math.round(whole[at] / step) || 1).fill(frame))
    const seconds = times.reduce((sum, time) => sum + time) / 1000
    spans.set(name, { first, span: frameCount + copies.length - first, seconds })
  }
  checkOptions(`${place}: "clips"`, clips, Object.keys(clips ?? {}))
  for (const [name, clip] of Object.entries(clips)) {
    const here = `${place}, clip ${show(name)}`
    checkOptions(here, clip, ['from', 'to', 'frameRate'])
    const first = checkNumber(`${here}: "from"`, clip.from, { integer: true, min: 0, max: frameCount - 1 })
    const span = checkNumber(`${here}: "to"`, clip.to, { integer: true, min: first, max: frameCount - 1 }) + 1 - first
    const frameRate = checkNumber(`${here}: "frameRate"`, clip.frameRate ?? FRAME_RATE, { above: 0 })
    spans.set(name, { first, span, seconds: span / frameRate })
  }
  checkNumber(`${place}: the number of clips`, spans.size, { max: MAX_CLIPS })
  return { spans, copies }
}

/** Checks how a picture is to be cut. Frames keep their proportions, and the longest side of any is 1. */
export function cutSheet(place: string, sheet: Sheet, texture: Texture | undefined): Frames {
  const atlas = listedIn(place, sheet)
  const [columns, rows] = (['columns', 'rows'] as const).map((key) =>
    checkNumber(`${place}: "${key}"`, sheet[key] ?? 1, { integer: true, min: 1 }),
  )
  const frameCount = atlas?.cuts.length ?? columns * rows
  checkNumber(`${place}: the number of frames`, frameCount, { min: 1, max: MAX_FRAMES })
  const { spans, copies } = clipsOf(place, sheet, atlas, frameCount)
  const chosen = anchorOf(place, sheet)
  const anchorIn = (cut: Cut | undefined): Anchor => chosen ?? cut?.anchor ?? [0.5, 0.5]
  const isCut = (atlas ?? sheet.columns ?? sheet.rows) !== undefined
  const describe = (out: Float32Array, width: number, height: number): void => {
    if (!isCut) [width, height] = [1, 1]
    if (!(width > 0 && height > 0)) return
    const cell = (_: unknown, index: number): Cut => ({
      x: ((index % columns) * width) / columns,
      y: (Math.floor(index / columns) * height) / rows,
      width: width / columns,
      height: height / rows,
    })
    const cuts = atlas?.cuts ?? Array.from({ length: frameCount }, cell)
    const longest = cuts.reduce((most, cut) => Math.max(most, (cut.whole ?? cut).width, (cut.whole ?? cut).height), 0)
    const v = (y: number): number => (texture?.flipY || !isCut ? 1 - y / height : y / height)
    for (const [index, cut] of [...cuts, ...copies.map((frame) => cuts[frame])].entries()) {
      const { x, y, isTurned, whole = { ...cut, x: 0, y: 0 } } = cut
      const [across, down] = anchorIn(cut)
      const [wide, high] = isTurned ? [cut.height, cut.width] : [cut.width, cut.height]
      const right = (whole.x - across * whole.width) / cut.width + 0.5
      const up = (down * whole.height - whole.y) / cut.height - 0.5
      const at = index * Frame.floats
      out.set([x / width, v(y + high), (x + wide) / width, v(y)], at + Frame.corners)
      out.set([wide / longest, high / longest], at + Frame.sides)
      out.set(isTurned ? [up, -right] : [right, up], at + Frame.shift)
      out[at + Frame.isTurned] = Number(isTurned ?? false)
    }
  }
  const reach = (atlas?.cuts ?? [undefined])
    .map((cut) => Math.hypot(...anchorIn(cut).map((share) => 0.5 + Math.abs(share - 0.5))))
    .reduce((most, each) => Math.max(most, each))
  const entryCount = frameCount + copies.length
  return { frameCount, entryCount, clips: spans, anchor: anchorIn(atlas?.cuts[0]), reach, describe }
}
