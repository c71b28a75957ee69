import { event, oneOf, resource } from '@murmura/ecs-core'

/** Asks the host to quit, take a screenshot, or keep `Globals.saved` beyond this run. */
export const GameRequest = event('GameRequest', { action: oneOf(['quit', 'screenshot', 'save']) })

/**
 * The scripts' global dictionary, which outlasts scenes. The Game actuator copies `values` to `saved`, and back.
 * Node graphs have their own store, `GraphGlobals`.
 */
export const Globals = resource<{ values: Record<string, unknown>; saved: Record<string, unknown> }>('bricks.Globals', {
  values: {},
  saved: {},
})
