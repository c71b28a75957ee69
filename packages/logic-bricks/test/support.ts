import { createWorld, Position } from '@murmura/ecs-core'
import { physics } from '@murmura/physics'
import { expect, onTestFinished } from 'vitest'
import { Bricks, brickSet, controller, logicBricks, property, sensor } from '../src/index.ts'

export const Count = property('count', 'integer')
let sets = 0
export const setOf = (wiring) => brickSet(`Set${sets++}`, wiring)
/** A set that keeps some actuators on. */
export const doing = (...actuators) => setOf([controller.and(sensor.always(), actuators)])
export const whileKey = (...actuators) => setOf([controller.and(sensor.keyboard('KeyA'), actuators)])
export const about = (values, digits = 2) =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [key, expect.closeTo(value, digits)]))
export const withPhysics = (y = 0) => physics({ gravity: { y } })

export async function start(...plugins) {
  const errors = []
  const world = await createWorld({
    capacity: 300,
    plugins: [...plugins, logicBricks({ onError: (error) => errors.push(error.message) })],
  })
  onTestFinished(() => world.dispose())
  const bricks = world.use(Bricks)
  /** Runs a tick after each action, and gives what `read` says as digits. */
  const trace = (read, ...actions) =>
    actions
      .map((action) => {
        action?.()
        world.step()
        return Number(read())
      })
      .join('')
  const watch = (brick, ...parts) => {
    const e = world.spawn(Position, setOf([controller.and(brick, [])]), ...parts)
    return {
      e,
      read: () => bricks.read(e, brick),
      trace: (...actions) => trace(() => bricks.isPositive(e, brick), ...actions),
    }
  }
  const after = (ticks, e, component = Position) => {
    world.step(ticks)
    return world.get(e, component)
  }
  return { world, bricks, errors, trace, watch, after }
}
