import { Animated, animation } from '@murmura/animation'
import { Look, Position, Sprite } from '@murmura/ecs-core'
import { DataTexture } from 'three'
import { expect, test } from 'vitest'
import { createView } from '../src/index.ts'
import { meshesOf, read, start } from './support.ts'

const sprite = new DataTexture(null, 16, 1)
/** One pixel for each name, from the left. */
const entries = (names, more = () => ({})) =>
  names.map((filename, x) => ({ filename, frame: { x, y: 0, w: 1, h: 1 }, ...more(x) }))
const asHash = (list) => Object.fromEntries(list.map(({ filename, ...entry }) => [filename, entry]))

/** The frames that a clip shows on eight ticks. */
async function played(atlas, clip, tickRate = 12) {
  const world = await start({ tickRate, plugins: [animation()] })
  const view = createView(world, { shapes: { it: { sprite, atlas } } })
  world.spawn(Position, Look({ shape: 'it' }), Animated({ clip }))
  world.advance(world.dt / 2)
  return Array.from({ length: 8 }, () => {
    world.step()
    view.update()
    return read(meshesOf(view)[0], 'instanceFrames')[0][0] * 16
  }).join('')
}

const NAMED = entries(['run_10.png', 'idle.png', 'run_2.png', 'run_01.PNG'])

test.each([
  ['a hash', { frames: asHash(NAMED) }],
  ['an array', { frames: NAMED }],
  ['a list of one page', { textures: [{ frames: NAMED }] }],
])('in %s, frames play in the order of their numbers, or alone by name', async (_, atlas) => {
  const clips = await Promise.all(['run', 'idle', 'run_2'].map((clip) => played(atlas, clip)))
  expect(clips).toEqual(['32032032', '11111111', '22222222'])
})

test('listed animations play', async () => {
  const animations = { trip: ['idle.png', 'run_10.png', 'idle.png', 'run_2.png'] }
  expect(await played({ frames: asHash(NAMED), animations }, 'trip')).toBe('10121012')
})

test.each([
  ['forward', '12231223'],
  ['reverse', '32213221'],
  ['pingpong', '12232212'],
])("Aseprite's tags play %s, each frame for its own time", async (direction, frames) => {
  const list = entries(
    [0, 1, 2, 3].map((index) => `hero ${index}.aseprite`),
    (index) => ({ duration: index === 2 ? 200 : 100 }),
  )
  const meta = { frameTags: [{ name: 'Walk', from: 1, to: 3, direction }] }
  expect(await played({ frames: asHash(list), meta }, 'Walk', 10)).toBe(frames)
})

test("an anchor is taken from a frame's pivot, unless the shape has one", async () => {
  const world = await start()
  const atlas = { frames: entries(['a'], () => ({ pivot: { x: 0, y: 0 } })) }
  const shapes = { own: { sprite, atlas }, feet: { sprite, atlas, anchor: [0.5, 1] } }
  const view = createView(world, { shapes })
  for (const shape of Object.keys(shapes)) world.spawn(Position, Look({ shape }), Sprite)
  view.update()
  expect(read(meshesOf(view)[0], 'instanceShift').join(' ')).toBe('0.5,-0.5 0,0.5')
})

test.each([
  ['sheet.json', "a packer's parsed JSON"],
  [{ frames: {} }, 'the number of frames'],
  [{ frames: { ship: null } }, 'frame "ship": frame.x'],
  [{ frames: entries(['a'], () => ({ duration: '100' })) }, 'frame "a": duration'],
  [{ frames: NAMED, animations: { go: ['idel.png'] } }, 'Did you mean "idle.png"'],
  [{ frames: NAMED, meta: { frameTags: [{ name: 'Go', from: 2, to: 9 }] } }, 'tag "Go": "to"'],
  [{ textures: [{}, {}] }, 'has 2 pages'],
])('bad atlas %# is refused', async (atlas, message) => {
  const world = await start()
  expect(() => createView(world, { shapes: { it: { sprite, atlas } } })).toThrow(message)
})
