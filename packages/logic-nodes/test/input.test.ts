import {
  Camera,
  CursorRequest,
  child,
  inputAction,
  math,
  named,
  Position,
  Rotation,
  tag,
  type World,
} from '@murmura/ecs-core'
import { fourKeyMovement, nodes } from '@murmura/logic-nodes'
import { box, Collider, physics } from '@murmura/physics'
import { describe, expect, test } from 'vitest'
import { beats, near, rig, valuesOf } from './rig.ts'

test('keys and buttons, on the edge and on each frame', async () => {
  const Jump = inputAction('jump', 'Space')
  const { world, picture } = await rig(() => [
    nodes.keyDown({ key: Jump }),
    nodes.keyDown({ key: 'Space', eachFrame: true }),
    nodes.keyUp({ key: 'Space' }),
    nodes.keyUp({ key: 'Space', eachFrame: true }),
    nodes.mouseButton({ button: 'MouseRight' }),
    nodes.mouseButtonUp({ button: 'MouseRight' }),
    nodes.mouseButton(),
  ])
  for (const mark of '-xx--') {
    for (const button of ['Space', 'MouseRight'] as const) world.input.hold(button, mark === 'x')
    world.step()
  }
  expect([0, 1, 2, 3, 4, 5, 6].map((output) => picture(0, output))).toEqual([
    '-x---',
    '-xx--',
    '---x-',
    'x--xx',
    '-x---',
    '---x-',
    '-----',
  ])
})

test('the four-key preset moves along the axes of the object', async () => {
  const { world, step, position } = await rig((object) => fourKeyMovement({ object, step: 1 }), {
    parts: [Rotation(math.rotation({ y: Math.PI / 2 }))],
  })
  world.input.press('KeyW')
  step(2)
  world.input.press('KeyS')
  world.input.press('KeyD')
  step()
  expect(position()).toEqual(near(-2, 0, -1))
})

test('movement, the wheel, status and resolution', async () => {
  const { world, step } = await rig(() => {
    const status = nodes.mouseStatus()
    return [
      nodes.mouseMoved(),
      nodes.mouseMoved({ eachFrame: true }),
      nodes.mouseWheel({ direction: 'up' }),
      status,
      status.dx,
      status.wheel,
      nodes.getResolution().width,
    ]
  })
  world.input.movePointer(0.75, 0.25)
  world.input.scroll(3)
  expect(step()).toEqual([true, true, true, near(0.75, 0.25, 0), 0.25, 1, 1280])
  world.input.movePointer(0.5, 0.25)
  world.input.scroll(-1)
  world.input.resize(640, 480)
  expect(step()).toEqual([false, true, false, near(0.5, 0.25, 0), -0.25, -1, 640])
})

test('setting the position is no movement, and visibility is a request', async () => {
  const { world, step } = await rig(() => {
    nodes.setMousePosition({ x: 0.1 })
    nodes.cursorVisibility({ visible: false })
    return [nodes.mouseStatus(), nodes.mouseMoved()]
  })
  expect(step()).toEqual([near(0.1, 0.5, 0), false])
  expect(world.events(CursorRequest).read()).toEqual([{ mode: 'hidden' }])
})

describe('mouseLook', () => {
  test('yaws the body, pitches the head within its caps, and centres the pointer', async () => {
    const { world, step } = await rig(
      (main) => {
        nodes.mouseLook({ main, head: 'head', capPitch: true, maxPitch: 0.3 })
        return [nodes.getRotation({ object: main }), nodes.getRotation({ object: 'head', local: true })]
      },
      { parts: [Rotation, child(named('head'), Position({ y: 1 }))] },
    )
    world.input.movePointer(0.9, 0.9)
    expect(step()).toEqual([near(0, 0, 0), near(0, 0, 0)])
    world.input.movePointer(0.6, 0.6)
    expect(step()).toEqual([near(0, -0.2, 0), near(0.2, 0, 0)])
    world.input.movePointer(0.6, 0.6)
    expect(step()).toEqual([near(0, -0.4, 0), near(0.3, 0, 0)])
    expect(world.input.pointer).toMatchObject({ x: 0.5, y: 0.5 })
  })

  test('smoothing eases in, and coasts once the condition ends; the yaw has caps too', async () => {
    const { world, step } = await rig((main) => {
      nodes.mouseLook({ when: beats('xx-'), main, invertX: true, smoothing: 0.5 / 0.99, capYaw: true, maxYaw: 0.33 })
      return nodes.getRotation({ object: main })
    })
    step()
    world.input.nudgePointer(0.2, 0)
    expect([step(), step(), step()].flat()).toEqual([near(0, 0.2, 0), near(0, 0.3, 0), near(0, 0.33, 0)])
  })
})

describe('rays', () => {
  const Prize = tag('Prize')
  const stage = () => ({
    plugins: [physics()],
    parts: [Collider],
    before(world: World) {
      world.spawn(named('wall'), Collider({ shape: box(2) }), Position({ z: -5 }))
      world.spawn(named('prize'), Prize, Collider({ shape: box(2) }), Position({ z: -10 }))
      world.spawn(named('floor'), Collider({ shape: box(100, 2, 100) }), Position({ y: -6 }))
      world.spawn(named('eye'), Camera, Position({ z: -1 }))
    },
  })
  const nameOf = ({ object }: { object: any }) => nodes.getName({ object })

  test('ray ignores its caster, ends at its aim, and filters', async () => {
    const values = await valuesOf((origin) => {
      const hit = nodes.ray({ origin, aim: nodes.findObject({ name: 'prize' }) })
      const far = { origin, aim: { z: -20 }, having: Prize }
      return [
        nameOf(hit),
        hit.point,
        hit.normal,
        hit.direction,
        nodes.ray({ origin, aim: { z: -2 } }),
        nodes.ray({ origin: { z: -3 }, aim: { z: -2 }, local: true }),
        nodes.ray({ origin, aim: { z: -2 }, customDistance: true }),
        nodes.ray(far),
        nameOf(nodes.ray({ ...far, xray: true })),
      ]
    }, stage())
    expect(values).toEqual(['wall', near(0, 0, -4), near(0, 0, 1), near(0, 0, -1), false, true, true, false, 'prize'])
  })

  test('an idle ray has no hit, and a visualized one is drawn', async () => {
    const { world, step } = await rig((origin) => {
      const hit = nodes.ray({ when: beats('x-'), origin, aim: { z: -20 }, visualize: true })
      return [hit, hit.point]
    }, stage())
    const drawn = () => {
      const ends: number[] = []
      world.debugLayers
        .find(({ name }) => name === 'logic nodes')!
        .draw({ line: (...line) => ends.push(line[5]), triangle() {} })
      return ends
    }
    expect([step(), drawn(), step(), drawn()]).toEqual([[true, near(0, 0, -4)], [-4], [false, null], []])
  })

  test('mouseRay and cameraRay work without a display', async () => {
    const { world, step } = await rig(
      () => [
        nameOf(nodes.mouseRay()),
        nodes.mouseRay({ distance: 2 }),
        nameOf(nodes.cameraRay({ camera: 'eye' })),
        nodes.cameraRay({ aim: { y: -1, z: -1 }, space: 'world' }).point,
        nodes.cameraRay({ camera: 'wall' }).done,
      ],
      stage(),
    )
    world.input.movePointer(0.5, 1)
    expect(step()).toEqual(['floor', false, 'wall', near(0, -5, -1), false])
  })

  test('projectileRay follows the arc until it hits, or is long enough', async () => {
    const [name, point, parabola, short] = await valuesOf((origin) => {
      const arc = nodes.projectileRay({ origin, aim: { x: 2 }, power: 5, resolution: 1 })
      return [nameOf(arc), arc.point, arc.parabola, nodes.projectileRay({ origin, aim: { x: 1 }, distance: 3 })]
    }, stage())
    expect([name, point, short]).toEqual(['floor', near(5 * Math.sqrt(10 / 9.81), -5, 0), false])
    expect([parabola[0], parabola[50], parabola.at(-1)]).toEqual([near(0, 0, 0), near(2.5, -9.81 / 8, 0), point])
  })

  test('mouseOver and mouseButtonOver', async () => {
    const { world, picture, logs } = await rig(() => {
      const over = nodes.mouseOver({ object: 'wall' })
      return [
        over.enter,
        over,
        over.exit,
        nodes.mouseButtonOver({ object: 'wall' }),
        nodes.mouseButtonOver({ object: 'prize' }),
        over.point,
      ]
    }, stage())
    for (const [index, y] of [0, 0.5, 0.5, 0, 0].entries()) {
      world.input.movePointer(0.5, y)
      world.input.hold('MouseLeft', index % 2 === 0)
      world.step()
    }
    expect([0, 1, 2, 3, 4].map((output) => picture(0, output))).toEqual(['-x---', '--x--', '---x-', '--x--', '-----'])
    expect(logs[5][1]).toEqual(near(0, 0, -4))
  })
})
