import { lowestId } from '@murmura/ecs-core/base'
import type { Controller } from '../engine/controller-pass.ts'
import { checkExpression } from '../expressions/check.ts'
import { compile } from '../expressions/compile.ts'
import { type ControllerOptions, type Input, type Output, type Some, type StatesOf, wire } from './controller.ts'

const NEARLY_ZERO = 1e-7

/** Positive when an expression is. Give the sensors as an object to name them in it: `{ near }, open, 'near AND coins > 2'`. */
export function expression<const Outputs extends Some<Output>>(
  sensors: Some<Input>,
  actuators: Outputs,
  source: string,
  options: ControllerOptions = {},
): Controller<StatesOf<Outputs>> {
  return wire('Expression', sensors, actuators, options, (links) => {
    const names = links.sensors.map(({ name }) => name)
    return {
      detail: source,
      check: (scope) => checkExpression(scope, source, names, console.warn),
      setup(site, { positive }) {
        const tree = checkExpression(site, source, names)
        // Any string is positive, but for the empty one that an IF without a third value gives.
        const negativeText = tree.kind === 'operation' && tree.operator === 'IF' ? '' : undefined
        const evaluate = compile(site.world, tree, (index, entity) => (positive[index] & (1 << entity)) !== 0)
        return {
          decide(word, due) {
            let result = 0
            for (let rest = due; rest !== 0; rest &= rest - 1) {
              try {
                const value = evaluate(lowestId(word, rest))
                if (typeof value === 'string' ? value !== negativeText : Math.abs(Number(value)) > NEARLY_ZERO)
                  result |= rest & -rest
              } catch (error) {
                site.fail(lowestId(word, rest), error)
              }
            }
            return result
          },
        }
      },
    }
  })
}
