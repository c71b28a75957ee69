import { component, createWorld, Position, system, u8, type World } from 'murmura'
import { actuator, Bricks, brickSet, controller, logicBricks, property, sensor } from 'murmura/logic-bricks'
import {
  AlwaysSensor,
  AndController,
  DrainActuator,
  EnergySensor,
  GameObject,
  LogicManager,
  MotionActuator,
  NapActuator,
} from '../peers/object-bricks.ts'
import { type Contender, suite } from '../suite.ts'

// Runners move and spend energy while they have any, and resters count the ticks on which they are tired. Two in
// three run, in no order. On each tick one entity in a hundred is put in the other state, with new energy.
const COUNT = 100_000
const PERIOD = 100
const TIRED = 40
const scramble = (index: number): number => Math.imul(index ^ (index >>> 7), 0x9e3779b1) >>> 12
const startsRunning = (index: number): boolean => scramble(index) % 3 !== 0
const energyOf = (index: number, tick: number): number => scramble(index + tick) % 150

const Energy = property('energy', 'float')
const Naps = property('naps', 'integer')
const everyTick = sensor.always({ pulseTrue: true })
const Runner = brickSet('Runner', {
  states: {
    run: [
      controller.and(
        [everyTick, sensor.property(Energy, { min: 1 })],
        [actuator.motion({ location: { x: 0.25 } }), actuator.property(Energy, { add: -1 })],
      ),
    ],
    rest: [controller.and([everyTick, sensor.property(Energy, { max: TIRED })], actuator.property(Naps, { add: 1 }))],
  },
})

interface Side {
  tick(): void
  assign(index: number, running: boolean, energy: number): void
  read(index: number): readonly [x: number, energy: number, naps: number]
}

function contender(side: Side): Contender {
  const running = Uint8Array.from({ length: COUNT }, (_, index) => Number(startsRunning(index)))
  for (let index = 0; index < COUNT; index++) side.assign(index, running[index] === 1, energyOf(index, 0))
  let tick = 0
  return {
    step() {
      side.tick()
      for (let index = tick++ % PERIOD; index < COUNT; index += PERIOD) {
        running[index] ^= 1
        side.assign(index, running[index] === 1, energyOf(index, tick))
      }
    },
    work() {
      const sums = { x: 0, energy: 0, naps: 0 }
      for (let index = 0; index < COUNT; index++) {
        const [x, energy, naps] = side.read(index)
        sums.x += x
        sums.energy += energy
        sums.naps += naps
      }
      return sums
    },
  }
}

function inWorld(world: World, ids: Uint32Array, setRunning: (entity: number, running: boolean) => void): Contender {
  const [x, energy, naps] = [world.store(Position).x, world.store(Energy).value, world.store(Naps).value]
  return contender({
    tick: () => world.step(),
    assign(index, running, amount) {
      setRunning(ids[index], running)
      energy[ids[index]] = amount
    },
    read: (index) => [x[ids[index]], energy[ids[index]], naps[ids[index]]],
  })
}

async function bricks(): Promise<Contender> {
  const world = await createWorld({ capacity: COUNT, plugins: [logicBricks()] })
  const service = world.use(Bricks)
  const [run, rest] = [['run'], ['rest']] as const
  return inWorld(world, world.spawnMany(COUNT, Runner), (entity, running) =>
    service.setStates(entity, Runner, running ? run : rest),
  )
}

function objects(): Contender {
  const manager = new LogicManager()
  const all = Array.from({ length: COUNT }, () => {
    const owner = new GameObject()
    const [always, able, tired] = [
      new AlwaysSensor(true),
      new EnergySensor(owner, 1, Infinity),
      new EnergySensor(owner, -Infinity, TIRED),
    ]
    manager.sensors.push(always, able, tired)
    owner.controllers.push(
      new AndController(1, [always, able], [new MotionActuator(owner), new DrainActuator(owner)]),
      new AndController(2, [always, tired], [new NapActuator(owner)]),
    )
    return owner
  })
  return contender({
    tick: () => manager.tick(),
    assign(index, running, energy) {
      all[index].setState(running ? 1 : 2)
      all[index].energy = energy
    },
    read: (index) => [all[index].x, all[index].energy, all[index].naps],
  })
}

/** `moving` is how long the motion goes on: leaving the state stops it one tick late, as it does an actuator. */
const Mode = component('Mode', { running: u8(), moving: u8() })

const byHand = system('by hand', (world) => {
  const runners = world.query(Mode)
  const { running, moving } = world.store(Mode)
  const [x, energy, naps] = [world.store(Position).x, world.store(Energy).value, world.store(Naps).value]
  return () => {
    const ranges = runners.ranges()
    for (let range = 0; range < ranges.length; range += 2) {
      for (let e = ranges[range], end = ranges[range + 1]; e < end; e++) {
        if (running[e] === 1) {
          moving[e] = energy[e] >= 1 ? 1 : 0
          x[e] += 0.25 * moving[e]
          energy[e] -= moving[e]
          continue
        }
        x[e] += 0.25 * moving[e]
        moving[e] = 0
        if (energy[e] <= TIRED) naps[e]++
      }
    }
  }
})

async function handWritten(): Promise<Contender> {
  const world = await createWorld({ capacity: COUNT, systems: [byHand] })
  const { running } = world.store(Mode)
  return inWorld(world, world.spawnMany(COUNT, Mode, Position, Energy, Naps), (entity, isRunning) => {
    running[entity] = Number(isRunning)
  })
}

export default suite(
  { name: 'bricks', peer: 'an object for each brick', target: 8, stepsPerRound: 10, ours: bricks, theirs: objects },
  { name: 'limit', peer: 'a hand-written system', target: 0.2, stepsPerRound: 10, ours: bricks, theirs: handWritten },
)
