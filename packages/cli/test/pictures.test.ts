import { lstatSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import {
  Camera,
  createWorld,
  Hidden,
  Look,
  Position,
  Rotation,
  Scale,
  scenario,
  startScenario,
} from '@murmura/ecs-core'
import { Resvg } from '@resvg/resvg-js'
import { parseXml } from '@rgrove/parse-xml'
import fc from 'fast-check'
import { OrthographicCamera, PerspectiveCamera, Vector3 } from 'three'
import { describe, expect, test } from 'vitest'
import { quaternionOf } from '../../../test/support/matrices.ts'
import { folderWith } from '../../../test/support/node.ts'
import { savePicture, savePlot } from '../src/index.ts'

const [RED, GREEN, BLUE] = [0xff0000, 0x00ff00, 0x0000ff]
// 240 pixels for 24 metres, above a caption of 44.
const SQUARE = { width: 240, height: 284, view: { plane: 'xy', size: [24, 24] } } as const

/** Saves a PNG, and returns a function that names the channel that stands out at a pixel. */
function drawn(save) {
  const file = join(folderWith(), 'a.png')
  save(file)
  const png = readFileSync(file)
  const [width, height] = [png.readUInt32BE(16), png.readUInt32BE(20)]
  const size = `width="${width}" height="${height}"`
  const image = `<image ${size} image-rendering="optimizeSpeed" href="data:image/png;base64,${png.toString('base64')}"/>`
  const { pixels } = new Resvg(`<svg xmlns="http://www.w3.org/2000/svg" ${size}>${image}</svg>`, {
    font: { loadSystemFonts: false },
  }).render()
  return (x, y) => {
    const pixel = [...pixels.subarray(4 * (y * width + x)).subarray(0, 3)]
    const [least, middle, most] = pixel.toSorted((left, right) => left - right)
    return most - middle > 60 ? ['red', 'green', 'blue'][pixel.indexOf(most)] : least > 150 ? 'white' : 'dark'
  }
}

describe('a picture', () => {
  test("takes the view of the world's scenario", async () => {
    const world = await startScenario(scenario('framed', { view: SQUARE.view }))
    world.spawn(Position({ x: 8, y: 8 }), Look({ shape: 'box', color: RED, size: 2 }))
    const at = drawn((file) => savePicture(file, world, { ...SQUARE, view: undefined }))
    expect([at(200, 40), at(120, 120)]).toEqual(['red', 'dark'])
  })

  test.each(['sphere', 'box', 'capsule', 'cylinder', 'cone', 'dot', 'glow', 'my-model'])(
    'shows a %s at its place and size, and leaves the world alone',
    async (shape) => {
      const world = await createWorld()
      world.spawn(Position({ x: 6, y: 6 }), Look({ shape, color: RED, size: 4 }))
      world.spawn(Position({ x: -6, y: 6 }), Look({ shape, color: RED, size: 4 }), Hidden)
      const hash = world.hash()
      const at = drawn((file) => savePicture(file, world, SQUARE))
      expect([at(180, 68), at(205, 60), at(180, 180), at(60, 68)]).toEqual(['red', 'dark', 'dark', 'dark'])
      expect(world.hash()).toBe(hash)
    },
  )

  test('as a map has +Z up and +X to the right', async () => {
    const world = await createWorld()
    world.spawn(Position({ x: 8, z: 18 }), Look({ shape: 'box', color: RED, size: 2 }))
    const view = { plane: 'xz', center: [0, 10], size: [24, 24], zUp: true } as const
    const at = drawn((file) => savePicture(file, world, { ...SQUARE, view }))
    expect([at(200, 40), at(200, 200)]).toEqual(['red', 'dark'])
  })

  test('from above has -Z up, hides what is under something, and follows scale and rotation', async () => {
    const world = await createWorld()
    const quarterTurn = Rotation({ y: Math.SQRT1_2, w: Math.SQRT1_2 })
    world.spawn(Position({ y: 2, z: -5 }), Look({ shape: 'box', color: RED }), Scale({ x: 10 }), quarterTurn)
    world.spawn(Position, Look({ shape: 'plane', color: GREEN, size: 20 }))
    world.spawn(Position({ x: 5, y: -3 }), Look({ shape: 'dot', color: BLUE, size: 2 }))
    world.spawn(Position({ x: -5 }), Look({ shape: 'dot', color: BLUE, size: 2 }))
    const at = drawn((file) => savePicture(file, world, { ...SQUARE, view: { plane: 'xz', size: [24, 24] } }))
    expect([at(120, 30), at(150, 70), at(170, 120), at(70, 120)]).toEqual(['red', 'green', 'green', 'blue'])
  })

  test('through a camera has perspective, and cuts off a floor that reaches behind it', async () => {
    const world = await createWorld()
    world.spawn(Camera({ fieldOfView: Math.PI / 2 }), Position({ y: 2 }))
    world.spawn(Position, Look({ shape: 'plane', color: GREEN, size: 1000 }))
    world.spawn(Position({ x: 5, y: 7, z: -10 }), Look({ color: RED, size: 2 }))
    world.spawn(Position({ y: 2, z: 10 }), Look({ color: BLUE, size: 9 }))
    const at = drawn((file) => savePicture(file, world, SQUARE))
    expect([at(120, 230), at(180, 60), at(120, 100)]).toEqual(['green', 'red', 'dark'])
  })

  test.each([
    ['a perspective camera', { fieldOfView: Math.PI / 2 }, new PerspectiveCamera(90, 2)],
    ['an orthographic camera', { projection: 'orthographic', height: 20 }, new OrthographicCamera(-20, 20, 10, -10)],
    ['a view that is off the origin and too tall', undefined, new OrthographicCamera(-20, 20, 10, -10)],
  ])('through %s puts things where three.js would', async (_, lens, model) => {
    const world = await createWorld({ capacity: 8 })
    const turn = lens ? { x: -0.4, y: 0.9, z: 0.2 } : { x: 0, y: 0, z: 0 }
    model.position.set(3, -7, 10)
    model.rotation.set(turn.x, turn.y, turn.z)
    model.updateMatrixWorld()
    if (lens) world.spawn(Camera(lens), Position({ x: 3, y: -7, z: 10 }), Rotation(quaternionOf(turn)))
    const places = [
      [12, 6, -10],
      [-9, 2, -8],
      [1, -8, -12],
    ].map((own) => model.localToWorld(new Vector3(...own)))
    for (const [index, { x, y, z }] of places.entries())
      world.spawn(Position({ x, y, z }), Look({ color: [RED, GREEN, BLUE][index], size: 1 }))
    const view = lens ? undefined : { plane: 'xy', center: [3, -7], size: [10, 20] }
    const at = drawn((file) => savePicture(file, world, { width: 480, height: 284, view }))
    const pixels = places
      .map((place) => place.project(model))
      .map(({ x, y }) => [240 + 240 * x, 120 - 120 * y].map(Math.round))
    expect(pixels.map(([x, y]) => at(x, y))).toEqual(['red', 'green', 'blue'])
  })

  test('of a huge pile shows its top and the floor, without drawing all of it', async () => {
    const world = await createWorld()
    world.spawn(Position({ z: -20 }), Look({ shape: 'box', color: GREEN, size: 24 }))
    world.spawnMany(50_000, Position, Look({ color: BLUE, size: 20 }))
    world.spawn(Position({ z: 1 }), Look({ color: RED, size: 20 }))
    const at = drawn((file) => savePicture(file, world, SQUARE))
    expect([at(120, 120), at(5, 5)]).toEqual(['red', 'green'])
  })

  test('draws the debug layers that are shown or asked for', async () => {
    const world = await createWorld()
    world.debugLayers.push(
      { name: 'walls', shown: true, draw: (pen) => pen.line(-99, 5.05, 0, 99, 5.05, 0, RED) },
      { name: 'mesh', draw: (pen) => pen.triangle([-5, -5, 0, 5, -5, 0, 0, 3, 0], BLUE, 0.8) },
    )
    const plain = drawn((file) => savePicture(file, world, SQUARE))
    const full = drawn((file) => savePicture(file, world, { ...SQUARE, layers: ['mesh'] }))
    expect([plain(30, 69), plain(120, 130), full(120, 130)]).toEqual(['red', 'dark', 'blue'])
    expect(() => drawn((file) => savePicture(file, world, { layers: ['wals'] }))).toThrow('Did you mean "walls"?')
  })

  test('fits itself round the entities, whatever else is in their columns', async () => {
    const world = await createWorld()
    world.spawn(Position({ x: 1000 }), Look({ color: RED, size: 2 }))
    world.spawn(Position({ x: 1010 }), Look({ color: GREEN, size: 2 }))
    world.store(Position).x[world.spawn(Position, Look)] = Number.NaN
    world.store(Position).y[world.spawn(Position({ x: 1005 }), Look({ shape: 'box' }))] = Number.POSITIVE_INFINITY
    const at = drawn((file) => savePicture(file, world, { width: 240, height: 284 }))
    expect([at(30, 120), at(210, 120)]).toEqual(['red', 'green'])
  })
})

describe('a plot', () => {
  test('keeps its data inside the axes, and leaves a gap for a missing value', () => {
    const series = [{ x: [-9, 0.4, 0.5, 0.6, 9], y: [0, 0, Number.NaN, 0, 0], color: RED }]
    const at = drawn((file) =>
      savePlot(file, { series, x: { min: 0, max: 1 }, y: { min: -1, max: 1 }, width: 510, height: 282 }),
    )
    expect([at(10, 132), at(150, 132), at(274, 132), at(400, 132), at(500, 132)].join()).toBe('dark,red,dark,red,dark')
  })

  test.each([
    ['linear', { min: 35, max: 85 }, [40, 50, 80], [0, 0.25, 1]],
    ['logarithmic', { min: 5, max: 20_000, log: true }, [10, 100, 10_000], [0, 1 / 3, 1]],
  ])('spaces points along a %s axis, each over its label', (_, axis, x, shares) => {
    const file = join(folderWith(), 'a.svg')
    savePlot(file, { x: axis, series: [{ x, y: [0.1, 0.2, 0.3], style: 'points' }] })
    const elements = parseXml(readFileSync(file, 'utf8')).root!.children
    const dots = elements.filter(({ name }) => name === 'circle').map(({ attributes }) => Number(attributes.cx))
    expect(dots.map((dot) => (dot - dots[0]) / (dots[2] - dots[0]))).toEqual(
      shares.map((share) => expect.closeTo(share, 2)),
    )
    const labelAt = (value) =>
      elements.find(({ name, text }) => name === 'text' && text.replace(',', '') === `${value}`)
    expect(x.map((value) => Number(labelAt(value)?.attributes.x))).toEqual(dots)
  })

  const FRAME = { x: { min: 0, max: 4 }, y: { min: 0, max: 4 }, width: 510, height: 282 }
  const pixelOf = (x, y) => [74 + 100 * x, 232 - 50 * y]

  test('counts a histogram into bars, on a light background', () => {
    const histograms = [{ values: [1, 1, 1, 2, 3, 3, Number.NaN], color: RED }]
    const at = drawn((file) => savePlot(file, { ...FRAME, histograms, theme: 'light' }))
    const columns = [1, 2, 3].map((x) => [0.5, 1.5, 2.5, 3.5].map((y) => at(...pixelOf(x + 0.1, y))).join())
    expect(columns).toEqual(['red,red,red,white', 'red,white,white,white', 'red,red,white,white'])
  })

  test('fills a band between its ends, and refuses half of one', () => {
    const file = join(folderWith(), 'a.svg')
    savePlot(file, { ...FRAME, series: [{ x: [0, 4], y: [2, 2], low: [1, 0], high: [3, 4] }] })
    const corners = [pixelOf(0, 1), pixelOf(4, 0), pixelOf(4, 4), pixelOf(0, 3)]
    expect(readFileSync(file, 'utf8')).toContain(`<polygon points="${corners.flat().join(' ')}"`)
    expect(() => savePlot(file, { series: [{ x: [0], y: [2], low: [1] }] })).toThrow('both "low" and "high"')
  })

  test('draws letters beyond Latin, each as itself', () => {
    const file = join(folderWith(), 'a.png')
    const pictures = [...'ЖЯρξשא'].map((title) => {
      savePlot(file, { title, width: 240, height: 240 })
      return readFileSync(file, 'base64')
    })
    expect(new Set(pictures).size).toBe(6)
  })

  test('of any numbers and text is well-formed SVG', () => {
    const file = join(folderWith(), 'a.svg')
    const numbers = fc.array(fc.oneof(fc.float(), fc.integer()), { maxLength: 5 })
    const property = fc.property(numbers, fc.string({ minLength: 1 }), fc.boolean(), (y, title, log) => {
      const series = [{ x: y.toReversed(), y, low: y, high: y.toReversed(), style: 'both' }]
      savePlot(file, { title, y: { log }, series, histograms: log ? [] : [{ values: y }] })
      const svg = readFileSync(file, 'utf8')
      expect(parseXml(svg).root!.text).toContain(title)
      expect(svg).not.toMatch(/"[^"]*(NaN|Infinity)/)
    })
    fc.assert(property, { seed: 1, numRuns: 200 })
  })

  test('is written through a link, and a refused one leaves the old file', () => {
    const folder = folderWith({ 'real.svg': 'old' })
    const link = join(folder, 'link.svg')
    symlinkSync('real.svg', link)
    expect(() => savePlot(link, { series: [{ x: [1], y: [] }] })).toThrow('series 1 needs as many x as y values')
    expect(() => savePlot(link, { heatMap: { values: [1, 2, 3], columns: 2 } })).toThrow('do not fill rows of 2')
    expect(readFileSync(link, 'utf8')).toBe('old')
    savePlot(link, { heatMap: { values: [0, 2], columns: 2, label: 'people' } })
    expect(readFileSync(join(folder, 'real.svg'), 'utf8')).toContain('2 people')
    expect(lstatSync(link).isSymbolicLink()).toBe(true)
    expect(readdirSync(folder).sort()).toEqual(['link.svg', 'real.svg'])
  })
})
