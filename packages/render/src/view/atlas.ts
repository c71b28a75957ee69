import { MurmuraError } from '@murmura/ecs-core'
import { checkArray, checkNumber, show, suggest } from '@murmura/ecs-core/base'

const MAX_FRAMES = 20_000
const MAX_CLIP_FRAMES = 200_000
const NUMBERED = /^(.*?)[\s_./-]*(\d+)$/
const EXTENSION = /\.(png|jpe?g|webp|gif|psd|svg|ase(prite)?)$/i

/** In pixels from the top left. */
export interface Rectangle {
  readonly x: number
  readonly y: number
  readonly width: number
  readonly height: number
}

/** A frame as a packer leaves it. Its sides are those that it has when upright. */
export interface Cut extends Rectangle {
  /** It lies on the sheet a quarter turn clockwise. */
  readonly isTurned?: boolean
  /** The size of the picture before its empty border was trimmed, and where in that the frame was. */
  readonly whole?: Rectangle
  readonly anchor?: readonly [number, number]
  /** How long it shows in a flip book. */
  readonly milliseconds?: number
}

/** Frames, and the indices of those in each flip book. */
export interface Atlas {
  readonly cuts: readonly Cut[]
  readonly books: ReadonlyMap<string, readonly number[]>
}

type Data = Readonly<Record<string, unknown>>

/** Packers add keys of their own, so none is refused. */
const fieldsOf = (value: unknown): Data => Object(value ?? {})

function pairOf(place: string, value: unknown, keys: 'xy' | 'wh'): [number, number] {
  const range = keys === 'wh' ? { above: 0 } : {}
  const [first, second] = [...keys].map((key) => checkNumber(`${place}.${key}`, fieldsOf(value)[key], range))
  return [first, second]
}

function cutOf(place: string, entry: Data): Cut {
  const { frame, rotated, spriteSourceSize, sourceSize = frame, pivot = entry.anchor, duration } = entry
  const [x, y] = pairOf(`${place}: frame`, frame, 'xy')
  const [width, height] = pairOf(`${place}: frame`, frame, 'wh')
  const [left, top] = pairOf(`${place}: spriteSourceSize`, spriteSourceSize ?? { x: 0, y: 0 }, 'xy')
  const [wide, high] = pairOf(`${place}: sourceSize`, sourceSize, 'wh')
  return {
    ...{ x, y, width, height },
    isTurned: rotated === true,
    whole: { x: left, y: top, width: wide, height: high },
    anchor: pivot === undefined ? undefined : pairOf(`${place}: pivot`, pivot, 'xy'),
    milliseconds: duration === undefined ? undefined : checkNumber(`${place}: duration`, duration, { above: 0 }),
  }
}

/** Each frame alone, and together those whose names differ only in a last number. */
function booksByName(names: readonly string[]): Map<string, number[]> {
  const books = new Map<string, number[]>()
  const stems = names.map((name) => name.replace(EXTENSION, ''))
  const parts = stems.map((stem) => NUMBERED.exec(stem.slice(0, 256)) ?? [stem, stem, '-1'])
  for (const index of [...names.keys()].sort((left, right) => +parts[left][2] - +parts[right][2])) {
    for (const name of new Set([parts[index][1], stems[index]]))
      if (name !== '') (books.get(name) ?? books.set(name, []).get(name))?.push(index)
  }
  return books
}

/** One of Aseprite's tags. */
function bookOfTag(place: string, { from, to, direction }: Data, count: number): number[] {
  const first = checkNumber(`${place}: "from"`, from, { integer: true, min: 0, max: count - 1 })
  const last = checkNumber(`${place}: "to"`, to, { integer: true, min: first, max: count - 1 })
  const run = Array.from({ length: last + 1 - first }, (_, step) => first + step)
  if (direction === 'reverse' || direction === 'pingpong_reverse') run.reverse()
  return direction === 'pingpong' || direction === 'pingpong_reverse' ? [...run, ...run.slice(1, -1).reverse()] : run
}

function entriesOf(place: string, atlas: unknown): [name: string, entry: Data][] {
  const { textures = [atlas] } = fieldsOf(atlas)
  const pages = checkArray(`${place}: "textures"`, textures as unknown[], 'pages')
  if (pages.length > 1) throw new MurmuraError(`${place} has ${pages.length} pages. Give each to a shape of its own.`)
  const { frames } = fieldsOf(pages[0])
  if (typeof frames !== 'object' || frames === null)
    throw new MurmuraError(`${place} must be a packer's parsed JSON, which has "frames", but got ${show(atlas)}.`)
  checkNumber(`${place}: the number of frames`, Object.keys(frames).length, { min: 1, max: MAX_FRAMES })
  return Object.entries(frames).map(([key, entry]) => {
    const { filename } = fieldsOf(entry)
    return [typeof filename === 'string' ? filename : key, fieldsOf(entry)]
  })
}

/** Reads the JSON that TexturePacker, Aseprite and their like write beside a sheet, as a hash or as an array. */
export function readAtlas(place: string, atlas: unknown): Atlas {
  const entries = entriesOf(place, atlas)
  const cuts = entries.map(([name, entry]) => cutOf(`${place}, frame ${show(name)}`, entry))
  const names = entries.map(([name]) => name)
  const indices = new Map(names.map((name, index) => [name as unknown, index]))
  const books = booksByName(names)
  let total = 0
  const add = (name: string, book: number[]): void => {
    total += checkNumber(`${place}: the number of frames in ${show(name)}`, book.length, { min: 1 })
    checkNumber(`${place}: the number of frames in all clips`, total, { max: MAX_CLIP_FRAMES })
    books.set(name, book)
  }
  const { animations, meta } = fieldsOf(atlas)
  for (const [name, list] of Object.entries(fieldsOf(animations))) {
    const here = `${place}, animation ${show(name)}`
    const book = checkArray(here, list as unknown[], 'names of frames').map((frame) => {
      if (indices.has(frame)) return indices.get(frame) as number
      throw new MurmuraError(`${here}: there is no frame ${show(frame)}. ${suggest(String(frame), names)}`)
    })
    add(name, book)
  }
  const { frameTags = [] } = fieldsOf(meta)
  for (const tag of checkArray(`${place}: "frameTags"`, frameTags as unknown[], 'tags').map(fieldsOf)) {
    if (typeof tag.name !== 'string')
      throw new MurmuraError(`${place}: a tag needs a "name", but got ${show(tag.name)}.`)
    add(tag.name, bookOfTag(`${place}, tag ${show(tag.name)}`, tag, cuts.length))
  }
  return { cuts, books }
}
