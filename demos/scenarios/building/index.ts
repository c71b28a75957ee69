import { Hidden, inputAction, Look, Position, Rotation, resource, scenario, system, Velocity, type World } from 'murmura'
import { Animated, animation } from 'murmura/animation'
import { Crowd, crowd, population, standardProfiles, Walker, WalkTo } from 'murmura/crowd'
import { type Offices, officesFor, STOREY_HEIGHT, STOREYS } from './offices.ts'
import { block, raise } from './scenery.ts'

/** When smoke closes the east exit. */
const BLOCKED_AT = 30
const COLORS = { waiting: 0xb4bdd1, queuing: 0xff5a4f, slowed: 0xffc857, free: 0x5ee6a8 }

const Staff = population('Staff', { profiles: standardProfiles, preMovement: { logNormal: [2.3, 0.5], max: 40 } })

const Person = [
  Staff,
  Rotation,
  Look({ shape: 'cylinder', size: 0.45 }),
  Animated({ clip: 'Walk', stride: 1.5, rest: 'Idle', stagger: true }),
]

const smoke = ({ door }: Offices) =>
  system('smoke', (world) => ({ time }) => {
    const people = world.use(Crowd)
    if (time < BLOCKED_AT || !people.isDoorOpen('ground.east')) return
    people.closeDoor('ground.east')
    block(world, door[0], door[1], 2, 2, COLORS.queuing)
  })

const colourBySpeed = system(
  'colour by speed',
  (world) => {
    const people = world.query(Walker, Look)
    const { x, z } = world.store(Velocity)
    const { color } = world.store(Look)
    const { state } = world.store(Walker)
    const waiting = Walker.fields.state.code('waiting')
    return () => {
      for (const e of people.ids()) {
        const speed = Math.sqrt(x[e] * x[e] + z[e] * z[e])
        color[e] =
          state[e] === waiting
            ? COLORS.waiting
            : speed < 0.25
              ? COLORS.queuing
              : speed < 0.7
                ? COLORS.slowed
                : COLORS.free
      }
    }
  },
  { phase: 'late', every: 5 },
)

/** The number of the one storey that is shown, from 1, or 0 for all. */
const Shown = resource('ShownStorey', { storey: 0 })
const PICKS = ['Digit0', 'Digit1', 'Digit2', 'Digit3'] as const
const picks = PICKS.map((key, storey) => inputAction(`show storey ${storey}`, key))

const showStorey = system(
  'show one storey',
  (world) => {
    const shown = world.resource(Shown)
    const things = world.query(Look)
    const hidden = world.query(Hidden)
    const { y } = world.store(Position)
    return () => {
      for (const [storey, pick] of picks.entries()) if (world.input.pressed(pick)) shown.storey = storey
      if (shown.storey === 0 && hidden.count === 0) return
      for (const e of things.ids()) {
        const isSeen = shown.storey === 0 || Math.floor((y[e] + 0.1) / STOREY_HEIGHT) === shown.storey - 1
        if (isSeen) world.remove(e, Hidden)
        else world.add(e, Hidden)
      }
    }
  },
  { phase: 'late' },
)

const inside = (world: World): number => world.query(Walker).count

export default scenario('building', {
  description: 'Three storeys of offices empty by two stairs. After half a minute, smoke shuts the east exit.',
  params: { count: 300, doorWidth: 1 },
  controls: { '1, 2, 3': 'Show one storey', '0': 'Show them all' },
  world(params) {
    const offices = officesFor(params)
    return {
      capacity: params.count + 4 * offices.walls.length + 200,
      tickRate: 20,
      plugins: [crowd({ ground: offices.ground }), animation()],
      systems: [smoke(offices), colourBySpeed, showStorey],
    }
  },
  setup(world, params) {
    const offices = officesFor(params)
    const { ground, rooms } = offices
    const areas = rooms.flatMap((room) => STOREYS.map((storey) => ground.on(storey, room)))
    for (const [index, area] of areas.entries()) {
      const count = Math.floor((params.count + index) / areas.length)
      world.use(Crowd).scatter(area, count, Person, WalkTo({ route: ground.wayOut }))
    }
    world.spawn(ground.allExits)
    raise(world, offices)
  },
  until: (world) => inside(world) === 0,
  counters(world, { count }) {
    const { evacuationTime } = world.use(Crowd)
    return {
      inside: inside(world),
      out: count - inside(world),
      ...(evacuationTime !== undefined && { evacuationTime }),
    }
  },
})
