import { createWorld, type Part, Position, system, type World, type WorldOptions } from 'murmura'
import { property } from 'murmura/logic-bricks'
import { graph, logicNodes, nodes } from 'murmura/logic-nodes'
import * as cells from '../peers/logic-nodes/object-cells.ts'
import { type Contender, suite } from '../suite.ts'

// Drones use up energy and recharge when it is gone. While a key is held, those that are not tired move by their energy.
const COUNT = 100_000
const FULL = 100
const TIRED = 30
const PACE = 0.001

const Energy = property('Energy', 'float')
const Drain = property('Drain', 'float')

/** Scatters the drones, so that no branch is predictable from its neighbours'. */
const energyOf = (index: number): number => (Math.imul(index, 0x9e3779b1) >>> 8) % FULL
const drainOf = (index: number): number => 0.25 + (Math.imul(index, 0x85ebca6b) >>> 29) / 4

const Drone = graph('Drone', (owner) => {
  const energy = nodes.getProperty({ object: owner, property: Energy })
  const drain = nodes.getProperty({ object: owner, property: Drain })
  const left = nodes.math({ a: energy, operator: 'subtract', b: drain })
  const isEmpty = nodes.compare({ a: left, operator: '<', b: 0 })
  const next = nodes.valueSwitch({ when: isEmpty, a: FULL, b: left })
  nodes.setProperty({ object: owner, property: Energy, value: next })
  const isTired = nodes.compare({ a: next, operator: '<', b: TIRED })
  const isHeld = nodes.keyDown({ key: 'Space', eachFrame: true })
  const moves = nodes.andNot({ a: isHeld, b: isTired })
  const pace = nodes.math({ a: next, operator: 'multiply', b: PACE })
  const step = nodes.vectorXY({ x: pace, y: drain })
  nodes.applyMovement({ when: moves, object: owner, vector: step, local: false })
})

const byHand = system('drones', (world) => {
  const drones = world.query(Energy, Drain, Position)
  const [energy, drain] = [world.store(Energy).value, world.store(Drain).value]
  const { x, y } = world.store(Position)
  return () => {
    const isHeld = world.input.down('Space')
    const ranges = drones.ranges()
    for (let range = 0; range < ranges.length; range += 2) {
      for (let id = ranges[range], end = ranges[range + 1]; id < end; id++) {
        const left = energy[id] - drain[id]
        const next = left < 0 ? FULL : left
        energy[id] = next
        if (!isHeld || next < TIRED) continue
        x[id] += next * PACE
        y[id] += drain[id]
      }
    }
  }
})

const sum = (values: Iterable<number>): number => [...values].reduce((total, value) => total + value, 0)

async function inWorld(options: WorldOptions, ...parts: Part[]): Promise<Contender> {
  const world: World = await createWorld({ capacity: COUNT, ...options })
  for (let index = 0; index < COUNT; index++) {
    world.spawn(Position, Energy({ value: energyOf(index) }), Drain({ value: drainOf(index) }), ...parts)
  }
  // A graph spends its first tick starting.
  if (parts.length > 0) world.step()
  world.input.press('Space')
  const { x, y } = world.store(Position)
  return {
    step: () => world.step(),
    work: () => ({ energy: sum(world.store(Energy).value), x: sum(x), y: sum(y) }),
    dispose: () => world.dispose(),
  }
}

function objectPerCell(): Contender {
  const key = { isHeld: true }
  const [zero, full, tired, pace] = [0, FULL, TIRED, PACE].map((value) => new cells.Constant(value))
  const drones: cells.Drone[] = []
  const trees = Array.from({ length: COUNT }, (_, index) => {
    const owner = { energy: energyOf(index), drain: drainOf(index), x: 0, y: 0, z: 0 }
    drones.push(owner)
    const energy = new cells.GetProperty(owner, 'energy')
    const drain = new cells.GetProperty(owner, 'drain')
    const left = new cells.Arithmetic(energy, 'subtract', drain)
    const isEmpty = new cells.Below(left, zero)
    const next = new cells.ValueSwitch(isEmpty, full, left)
    const store = new cells.SetEnergy(owner, next)
    const isTired = new cells.Below(next, tired)
    const isHeld = new cells.KeyHeld(key)
    const moves = new cells.AndNot(isHeld, isTired)
    const paced = new cells.Arithmetic(next, 'multiply', pace)
    const step = new cells.VectorXY(paced, drain)
    const move = new cells.ApplyMovement(owner, moves, step)
    return new cells.Tree([energy, drain, left, isEmpty, next, store, isTired, isHeld, moves, paced, step, move])
  })
  const total = (name: keyof cells.Drone): number => sum(drones.map((drone) => drone[name]))
  return {
    step(): void {
      for (let index = 0; index < trees.length; index++) trees[index].evaluate()
    },
    work: () => ({ energy: total('energy'), x: total('x'), y: total('y') }),
  }
}

const ours = (): Promise<Contender> => inWorld({ plugins: [logicNodes()] }, Drone)

export default suite(
  // Positions are 32-bit floats in a world, and 64-bit ones in objects.
  {
    name: 'graph',
    peer: 'an object per cell',
    target: 8,
    tolerance: { x: 1e-5 },
    stepsPerRound: 5,
    ours,
    theirs: objectPerCell,
  },
  {
    name: 'limit',
    peer: 'a hand-written system',
    stepsPerRound: 20,
    ours,
    theirs: () => inWorld({ systems: [byHand] }),
  },
)
