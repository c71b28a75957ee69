import {
  Camera,
  type Entity,
  Look,
  math,
  named,
  Position,
  Rotation,
  resource,
  Scale,
  scenario,
  system,
  tag,
  Velocity,
} from 'murmura'
import {
  Awake,
  Body,
  ball,
  Character,
  Collider,
  ContactEnter,
  Joint,
  Physics,
  physics,
  TriggerEnter,
} from 'murmura/physics'
import { ragdoll, slab, stack } from './props.ts'

const Coin = tag('Coin')
const Launcher = tag('Launcher')
const Tally = resource('YardTally', { coins: 0, launches: 0, contacts: 0 })

const ROUTE = [
  [-2, 4],
  [8, 4],
  [8, 0],
  [-8, 0],
  [-8, 4],
]
const WALKING_SPEED = 4
const CRATES_IN_A_STACK = 15

const patrol = system('patrol', (world) => {
  const walkers = world.query(Character)
  const position = world.store(Position)
  const velocity = world.store(Velocity)
  const progress = world.local({ stop: 0 })
  return () => {
    for (const walker of walkers.ids()) {
      const [x, z] = ROUTE[progress.stop]
      const distance = math.hypot(x - position.x[walker], z - position.z[walker])
      if (distance < 0.2) progress.stop = (progress.stop + 1) % ROUTE.length
      else {
        velocity.x[walker] = ((x - position.x[walker]) / distance) * WALKING_SPEED
        velocity.z[walker] = ((z - position.z[walker]) / distance) * WALKING_SPEED
      }
      const ahead = { origin: world.get(walker, Position), direction: { x: velocity.x[walker] || 1 }, distance: 1.5 }
      if (world.use(Physics).raycast(ahead, { ignore: walker, having: [Awake] }))
        world.set(walker, Character, { jump: true })
    }
  }
})

const triggers = system('triggers', (world) => {
  const entered = world.events(TriggerEnter)
  const contacts = world.events(ContactEnter)
  const tally = world.resource(Tally)
  const react = (trigger: Entity, other: Entity): void => {
    if (world.has(trigger, Coin) && world.has(other, Character)) {
      if (world.despawn(trigger)) tally.coins++
    } else if (world.has(trigger, Launcher) && world.has(other, Body)) {
      world.set(other, Velocity, { y: 8 })
      tally.launches++
    }
  }
  return () => {
    tally.contacts += contacts.count
    for (const { trigger, other } of entered.read()) if (trigger && other) react(trigger, other)
  }
})

export default scenario('physics-yard', {
  description: 'Stacks of crates, a wrecking ball, a ragdoll on a launch pad, and a walker that gathers coins',
  params: { count: 90 },
  world: ({ count }) => ({ capacity: count + 200, plugins: [physics()], systems: [patrol, triggers] }),
  setup(world, { count }) {
    const stacks = Math.ceil(count / CRATES_IN_A_STACK)
    const columns = Math.max(3, Math.ceil(Math.sqrt(stacks / 2)))
    const back = 6 + Math.ceil(stacks / columns) * 2.5
    world.spawn(slab(columns * 5 + 10, 1, back + 8, 0x39445a), Position({ y: -0.5, z: (8 - back) / 2 }))
    for (let index = 0; index < stacks; index++) {
      const crates = Math.min(CRATES_IN_A_STACK, count - index * CRATES_IN_A_STACK)
      stack(world, crates, ((index % columns) - (columns - 1) / 2) * 5, -3 - Math.floor(index / columns) * 2.5)
    }
    for (const level of [1, 2, 3])
      world.spawn(slab(7 - level * 1.4, level * 0.25, 2, 0x66759a), Position({ x: 3, y: level * 0.125, z: 4 }))
    for (const x of [-5, -3, 3, 7]) {
      const coin = [Coin, Collider({ shape: ball(0.25), trigger: true }), Look({ color: 0xffe45e, size: 0.5 })]
      world.spawn(coin, Position({ x, y: 1.3, z: 4 }))
      world.spawn(coin, Position({ x, y: 1.3 }))
    }
    world.spawn(Launcher, slab(2.5, 0.2, 2, 0x57e389), Collider({ trigger: true }), Position({ x: -4, y: 0.1, z: 2 }))
    ragdoll(world, { x: -4, y: 4, z: 2 })
    world.spawn(
      named('wrecking ball'),
      Body({ mass: 200 }),
      Collider({ shape: ball(0.7) }),
      Look({ color: 0xb8c4d9, size: 1.4 }),
      Position({ y: 8, z: 3 }),
      Joint({ type: 'rope', toAnchor: [0, 8, -4], length: 7 }),
    )
    world.spawn(
      named('walker'),
      Character,
      Look({ shape: 'capsule', color: 0x4cc9f0 }),
      Scale({ x: 0.6, y: 1.8, z: 0.6 }),
      Position({ x: -8, y: 1, z: 4 }),
    )
    world.spawn(
      Camera,
      Position({ x: 4, y: 8, z: 14 }),
      Rotation(math.rotation({ forward: { x: -4, y: -7.5, z: -14 } })),
    )
  },
  counters: (world) => ({ ...world.resource(Tally), awake: world.query(Awake).count }),
})
