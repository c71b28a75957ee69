import { Animated, animation } from '@murmura/animation'
import * as core from '@murmura/ecs-core'
import * as three from 'three'
import { MeshBasicNodeMaterial } from 'three/webgpu'
import { expect, onTestFinished, test, vi } from 'vitest'
import { createView } from '../src/index.ts'
import { createView as createNodeView } from '../src/webgpu/index.ts'
import { meshesOf, read, start } from './support.ts'

const { array, bool, component, f32, f64, i8, i16, i32, Look, motion, oneOf, Position, Sprite, string, u16, u32 } = core
const geometry = new three.BoxGeometry()
const sprite = new three.DataTexture(null, 64, 16)
const Health = component('Health', { value: f32(50), owner: string() })

/** A lid that opens in two seconds, on a chest that stands on its origin. */
function chest() {
  const lid = Object.assign(new three.Mesh(geometry, new three.MeshBasicMaterial({ name: 'Gold' })), { name: 'lid' })
  const scene = new three.Group().add(new three.Mesh(geometry).translateY(0.5), lid.translateY(1.5))
  const track = new three.NumberKeyframeTrack('lid.position[y]', [0, 2], [1.5, 9])
  return { scene, animations: ['Open', 'Shut'].map((name) => new three.AnimationClip(name, 2, [track])) }
}

test('fields of every type reach their attributes, with defaults for entities that lack them', async () => {
  const fields = { a: i8(-3), b: u16(60_000), c: i16(-300), d: i32(-70_000), e: u32(3e9), f: f64(0.5), g: bool(true) }
  const All = component('All', { ...fields, h: oneOf(['x', 'y', 'z'], 'z'), pair: array(f32(), 2, [1, 2]) })
  const world = await start()
  const attributes = { one: [All, 'a', 'b', 'c', 'd'], two: [All, 'e', 'f', 'g', 'h'], pair: [All, 'pair'] }
  const view = createView(world, { shapes: { it: { geometry, attributes } } })
  const values = { a: -128, b: 65_535, c: -32_768, d: -5, e: 4e9, f: -0.25, g: false, h: 'y', pair: [7, 8] }
  for (const part of [All(values), []]) world.spawn(Position, Look({ shape: 'it' }), part)
  view.update()
  expect(Object.keys(attributes).map((name) => read(meshesOf(view)[0], name).join(' '))).toEqual([
    '-128,65535,-32768,-5 -3,60000,-300,-70000',
    '4000000000,-0.25,0,1 3000000000,0.5,1,2',
    '7,8 1,2',
  ])
})

test("a model's frames follow its clip between ticks, fade, and hold at the end", async () => {
  const world = await start({ tickRate: 10, plugins: [animation()] })
  const view = createView(world, { shapes: { chest: { model: chest(), frameRate: 10 } } })
  const e = world.spawn(Position, Look({ shape: 'chest' }), Animated({ clip: 'Open', phase: 0.5 }))
  const frames = () => {
    view.update()
    return read(meshesOf(view)[0], 'instanceFrames')[0].map((value) => Math.round(value * 100) / 100)
  }
  // Frame 0 is the pose at rest, Open is 1 to 21, and Shut is 22 to 42.
  expect(frames()).toEqual([11, 0, 0, 0])
  world.advance(0.35)
  expect(frames()).toEqual([13.5, 0, 0, 0])
  world.set(e, Animated, { clip: 'Shut', loop: false, fade: 1 })
  world.step(2)
  expect(frames()).toEqual([23.5, 15.5, 0.85, 0])
  world.step(40)
  expect(frames()).toEqual([42, 0, 0, 0])

  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  onTestFinished(() => warn.mockRestore())
  world.set(e, Animated, { clip: 'Opne' })
  world.step()
  expect([frames()[0], frames()[0], warn.mock.calls]).toEqual([0, 0, [[expect.stringContaining('mean "Open"')]]])
})

test.each([
  ['on its own keys', 25, 0.01, 25],
  ['between sparse keys', 2, 0.01, 24],
  ['between keys where it turns fast', 30, 0.5, 90],
  ['at 120 frames a second at most', 30, 3, 120],
])('a clip is baked %s', async (_, keys, swing, frames) => {
  const times = Array.from({ length: keys + 1 }, (_, key) => key / keys)
  const turns = times.flatMap((_, key) => [0, Math.sin((swing * key) / 2), 0, Math.cos((swing * key) / 2)])
  const animations = [
    new three.AnimationClip('Spin', 1, [new three.QuaternionKeyframeTrack('lid.quaternion', times, turns)]),
  ]
  const world = await start({ plugins: [animation()] })
  const view = createView(world, { shapes: { chest: { model: { ...chest(), animations } } } })
  world.spawn(Position, Look({ shape: 'chest' }), Animated({ clip: 'Spin', phase: 0.5 }))
  view.update()
  expect(read(meshesOf(view)[0], 'instanceFrames')[0][0]).toBe(1 + frames / 2)
})

test('clips that morph are warned about', async () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  onTestFinished(() => warn.mockRestore())
  const model = chest()
  model.scene.getObjectByName('lid').morphTargetInfluences = [0]
  model.animations[0].tracks.push(new three.NumberKeyframeTrack('lid.morphTargetInfluences', [0, 1], [0, 1]))
  createView(await start(), { shapes: { chest: { model } } })
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/"chest".*morph targets/)]])
})

test("a view's clips outlast a load, and leave the hash alone", async () => {
  const [world, unseen] = await Promise.all([0, 1].map(() => start({ tickRate: 10, plugins: [animation()] })))
  const view = createView(world, { shapes: { chest: { model: chest(), frameRate: 10 } } })
  for (const each of [world, unseen]) {
    each.spawn(Position, Look({ shape: 'chest' }), Animated({ clip: 'Open' }))
    view.update()
    each.spawn(Position, Health({ owner: 'Ann' }))
    each.set(1, Animated, { clip: 'Shut' })
    each.step(3)
  }
  expect(world.hash()).toBe(unseen.hash())
  core.loadWorld(world, core.saveWorld(unseen))
  world.paused = true
  view.update()
  expect(Math.round(read(meshesOf(view)[0], 'instanceFrames')[0][0])).toBe(25)
})

test('a model is picked by its own bounds, is drawn while any pose of it can show, and bars ride on top', async () => {
  const world = await start({ plugins: [animation()] })
  const bars = [{ value: [Health, 'value'], above: 0.5 }]
  const view = createView(world, { shapes: { chest: { model: chest(), height: 4 } }, bars })
  const e = world.spawn(Position, Look({ shape: 'chest' }), Health({ value: 10 }))
  const camera = new three.OrthographicCamera(-5, 5, 5, -5).translateZ(9)
  view.update(camera)
  expect([0.05, 0.15, 0.55].map((y) => view.pick(camera, 0.5, y))).toEqual([undefined, e, undefined])
  const bar = view.object.getObjectByName('bars')
  expect([read(bar, 'instancePlace')[0][1], read(bar, 'instanceFrames')[0][0]]).toEqual([4, Math.fround(0.2)])
  expect(read(bar, 'instanceShift')).toEqual([[0, 0.5 / 0.125]])
  world.remove(e, Look)
  view.update(camera)
  expect([read(bar, 'instancePlace')[0][1], read(bar, 'instanceShift')]).toEqual([0.5, [[0, 0]]])
  world.add(e, Look({ shape: 'chest' }))
  view.update(camera.translateY(22))
  expect(meshesOf(view).map(({ name }) => name)).toEqual(['chest', 'chest'])
})

test('frames are cut once the picture has loaded, and a sprite can face its travel', async () => {
  const world = await start({ tickRate: 1, plugins: [motion()] })
  const late = new three.Texture()
  const frames = [0, 10].map((x) => ({ x, y: 0, width: 10 + x, height: 5 }))
  const view = createView(world, { shapes: { late: { sprite: late, frames } } })
  world.spawn(
    Position,
    core.Velocity({ y: 2 }),
    Look({ shape: 'late', size: 4 }),
    Sprite({ frame: 3, facesTravel: true }),
  )
  view.update()
  late.image = { width: 40, height: 20 }
  world.step()
  view.update()
  const [mesh] = meshesOf(view)
  expect(read(mesh, 'instanceFrames')).toEqual([[0.25, 0.75, 0.75, 1]])
  expect([read(mesh, 'instanceExtent')[0].slice(0, 2), read(mesh, 'instanceTurn')[0]]).toEqual([
    [4, 1],
    [0, 2, 0, 0],
  ])
})

test("a program's own components may be called Sprite and Animated", async () => {
  const world = await start({ plugins: [animation()] })
  world.spawn(Position, Look({ shape: 'dot' }), component('Sprite', { x: f32() }), core.tag('Animated'))
  const view = createView(world)
  view.update()
  expect(read(meshesOf(view)[0], 'instancePlace').length).toBe(1)
})

test.each([
  [{ geometry, material: [new three.MeshBasicMaterial(), undefined] }, 'an array of them, but got undefined'],
  [{ geometry: new three.SphereGeometry(), material: [new three.MeshBasicMaterial()] }, 'has no groups'],
  [{ geometry, material: new three.PointsMaterial() }, 'a PointsMaterial cannot be instanced'],
  [{ geometry, material: new three.RawShaderMaterial() }, 'Use a ShaderMaterial'],
  [{ geometry, material: new MeshBasicNodeMaterial() }, 'murmura/render/webgpu'],
  [{ geometry, attributes: { normal: [Health, 'value'] } }, 'uses already'],
  [{ geometry, attributes: { life: [Health, 'valeu'] } }, 'Did you mean "value"'],
  [{ geometry, attributes: { life: [Health, 'owner'] } }, 'Health.owner is of type string'],
  [{ geometry, attributes: { life: Health } }, "such as [Health, 'value']"],
  [{ geometry, levels: [9, 4].map((distance) => ({ geometry, distance })) }, 'levels[1]: "distance" must be'],
  [{ geometry, levels: [null] }, 'levels[0]: the options must be an object'],
  [{ model: Promise.resolve() }, '"await" missing'],
  [{ model: { scene: new three.Group() } }, 'no visible mesh'],
  [{ model: chest(), clips: ['open'] }, 'Did you mean "Open"'],
  [{ model: chest(), tinted: ['Golt'] }, 'Did you mean "Gold"'],
  [{ model: chest(), frameRate: 1e9 }, 'lower "frameRate"'],
  [{ sprite, columns: 4, clips: { burn: { from: 2, to: 4 } } }, 'clip "burn": "to" must be'],
  [{ sprite, columns: 1e6, rows: 1e6 }, 'the number of frames'],
  [{ sprite: 'ship.png' }, 'needs a texture'],
  [undefined, 'must be an object'],
])('bad shape %# is refused', async (shape, message) => {
  const world = await start()
  expect(() => createView(world, { shapes: { unit: shape } })).toThrow(message)
  expect(() => createView(world, { shapes: { unit: shape } })).toThrow('Shape "unit"')
})

test('a view for WebGPU refuses a ShaderMaterial', async () => {
  const shapes = { unit: { geometry, material: new three.ShaderMaterial() } }
  await expect(start().then((world) => createNodeView(world, { shapes }))).rejects.toThrow('needs WebGLRenderer')
})
