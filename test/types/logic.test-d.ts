import { Position } from 'murmura'
import { actuator, brickSet, controller, field, property, sensor } from 'murmura/logic-bricks'
import { graph, nodes } from 'murmura/logic-nodes'

const Coins = property('coins', 'integer')
const Guard = brickSet('Guard', { states: { idle: [controller.and(sensor.always(), actuator.state('idle'))] } })
Guard('idle')
// @ts-expect-error A misspelt state.
Guard('idel')
// @ts-expect-error A misspelt state.
brickSet('Bad', { states: { idle: [controller.and(sensor.always(), actuator.state('idel'))] } })
// @ts-expect-error No such field.
field(Position, 'w')
// @ts-expect-error Text is no integer.
Coins({ value: 'three' })

graph('Sockets', (object) => {
  const vector = nodes.math({ a: nodes.vectorXY(), b: 2 })
  const number = nodes.math({ a: 1, b: nodes.timeData() })
  nodes.splitVector({ vector })
  nodes.clamp({ value: number })
  // @ts-expect-error A vector is no number.
  nodes.clamp({ value: nodes.vectorXY() })
  // @ts-expect-error A number is no vector.
  nodes.applyMovement({ object, vector: nodes.getProperty({ object, property: Coins }) })
  // @ts-expect-error The object is missing.
  nodes.getPosition({})
  // @ts-expect-error A vector is no number.
  nodes.clamp({ value: vector })
  // @ts-expect-error A number is no vector.
  nodes.splitVector({ vector: number })
  // @ts-expect-error Text is neither.
  nodes.math({ a: 'one', b: 1 })
  // @ts-expect-error A number with a vector has no result.
  nodes.math({ a: 1, b: nodes.vectorXY() })
})
