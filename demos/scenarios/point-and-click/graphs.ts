import { Look, Position, prefab } from 'murmura'
import { clip, track } from 'murmura/animation'
import { graph, nodes, type SocketInput, type SocketOutput } from 'murmura/logic-nodes'
import { Walkable, Yard } from './scene.ts'

/** A sub-graph: adds 1 to a global that the scenario reports. */
function tally(when: SocketInput<'boolean'>, key: string): void {
  const count = nodes.getGlobal({ category: 'tally', key, default: 0 })
  nodes.setGlobal({ when, category: 'tally', key, value: nodes.math({ a: count, b: 1 }) })
}

/** A sub-graph: true on the tick on which a condition begins to hold. */
function begins(when: SocketInput<'boolean'>): SocketOutput<'boolean'> {
  return nodes.once({ when, repeat: true })
}

/** A click on the ground moves the marker, and the hero walks to wherever that is. */
export const Walk = graph('Walk', (owner) => {
  const ground = nodes.mouseRay({ when: nodes.mouseButton(), having: Walkable, xray: true })
  nodes.setPosition({ when: ground, object: 'marker', value: ground.point })
  const arrived = nodes.moveToWithNavmesh({
    object: owner,
    navMesh: Yard,
    destination: nodes.getPosition({ object: 'marker' }),
    speed: 5,
    reach: 0.25,
    turnSpeed: 12,
    visualize: true,
  })
  tally(begins(arrived), 'arrivals')
})

const Shell = prefab('Shell', Position, Look({ color: 0xffb238, size: 0.45 }))
const Burst = prefab('Burst', Position, Look({ shape: 'glow', color: 0xff7a3d, size: 3 }))

/** Flies along the arc that was last thrown, and bursts at its end. */
const Fly = graph('Fly', (owner) => {
  const arc = nodes.initList({ when: nodes.onInit(), items: nodes.getGlobal({ category: 'throw', key: 'arc' }) })
  const landed = nodes.followPath({ object: owner, points: arc, speed: 16, reach: 0.3, lookAt: false })
  nodes.addObject({ when: landed, prefab: Burst, at: owner, lifetime: 0.4 })
  nodes.removeObject({ when: landed, object: owner })
  tally(landed, 'bursts')
})

const FlyingShell = prefab('FlyingShell', Shell, Fly)

/** Shows the arc of a throw straight ahead, and sends a shell along it. */
export const Throw = graph('Throw', (owner) => {
  const hand = nodes.math({ a: nodes.getPosition({ object: owner }), b: { y: 1.5 } })
  const aim = nodes.math({ a: nodes.getAxisVector({ object: owner }), b: { y: 1.2 } })
  const arc = nodes.projectileRay({ origin: hand, aim, power: 8, visualize: true })
  const thrown = nodes.setGlobal({
    when: nodes.keyDown({ key: 'Space' }),
    category: 'throw',
    key: 'arc',
    value: arc.parabola,
  })
  nodes.addObject({ when: thrown, prefab: FlyingShell, position: hand })
})

/** Guards walk round the route for good. */
export const Patrol = graph('Patrol', (owner) => {
  nodes.followPath({
    object: owner,
    points: nodes.getCurvePoints({ curve: 'route' }),
    loop: true,
    speed: 2,
    turnSpeed: 8,
  })
})

const Sink = clip(
  'Sink',
  track(Position, [
    [0, { y: 1.1 }, 'quadInOut'],
    [0.35, { y: -1.05 }],
  ]),
)

/** The door sinks into the ground while the hero is near, and rises again from wherever it has got to. */
export const Door = graph('Door', (owner) => {
  const distance = nodes.getDistance({ a: nodes.getPosition({ object: 'hero' }), b: {} })
  const isNear = nodes.compare({ a: distance, operator: '<', b: 3.5 })
  const changed = nodes.onValueChanged({ value: isNear })
  const { time } = nodes.animationStatus({ object: owner })
  const stopped = nodes.stopAnimation({ when: changed, object: owner })
  const end = nodes.valueSwitch({ when: isNear, a: Sink.duration, b: 0 })
  nodes.playAnimation({ when: stopped, object: owner, clip: Sink, start: time, end })
  tally(begins(isNear), 'openings')
})
