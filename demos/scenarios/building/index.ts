import { Camera, Look, Rotation, scenario, system, Velocity, type World } from 'murmura'
import { Animated, animation } from 'murmura/animation'
import { compiledSystem } from 'murmura/compile'
import { Crowd, crowd, population, standardProfiles, Walker, WalkTo } from 'murmura/crowd'
import { type Offices, officesFor, STOREYS } from './offices.ts'
import { block, raise } from './scenery.ts'
import { showStoreys } from './view.ts'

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

const colourBySpeed = compiledSystem(
  'colour by speed',
  { stores: { v: Velocity, walker: Walker, look: Look }, values: () => COLORS, phase: 'late', every: 5 },
  ({ v, walker, look }, { values: { waiting, queuing, slowed, free } }) => {
    const speed = Math.sqrt(v.x * v.x + v.z * v.z)
    look.color = walker.state === 'waiting' ? waiting : speed < 0.25 ? queuing : speed < 0.7 ? slowed : free
  },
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
      systems: [smoke(offices), colourBySpeed, showStoreys(offices)],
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
    world.spawn(Camera({ fieldOfView: 0.4 }))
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
