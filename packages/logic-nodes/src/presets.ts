import type { Action, Button } from '@murmura/ecs-core'
import { checkOptions } from '@murmura/ecs-core/base'
import type { SocketInput } from './authoring/sockets.ts'
import { keyDown } from './nodes/input.ts'
import { math } from './nodes/maths.ts'
import { applyMovement } from './nodes/transformations.ts'

/** Options of `fourKeyMovement`. */
export interface FourKeyOptions {
  readonly object: SocketInput<'object'>
  /** Metres on each tick. Default: 0.1. */
  readonly step?: SocketInput<'number'>
  /** Moves along the object's own axes. Default: true. */
  readonly local?: SocketInput<'boolean'>
  /** Forward, left, back and right. Default: W, A, S and D. */
  readonly keys?: readonly [Button | Action, Button | Action, Button | Action, Button | Action]
}

const DIRECTIONS = [{ z: -1 }, { x: -1 }, { z: 1 }, { x: 1 }]

/** Adds the nodes that move an object with four keys. Call it inside `graph`. */
export function fourKeyMovement(options: FourKeyOptions): void {
  checkOptions('fourKeyMovement', options, ['object', 'step', 'local', 'keys'])
  const { object, step = 0.1, local = true, keys = ['KeyW', 'KeyA', 'KeyS', 'KeyD'] as const } = options
  for (const [index, direction] of DIRECTIONS.entries()) {
    const held = keyDown({ key: keys[index], eachFrame: true })
    applyMovement({ when: held, object, local, vector: math({ a: direction, b: step, operator: 'multiply' }) })
  }
}
