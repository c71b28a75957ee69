import { FirstError } from '../base/first-error.ts'
import type { Engine } from './engine.ts'
import { sweepStrings } from './state/sweep-strings.ts'

/** All that a tick does, in order. Whatever throws, the rest is still done, and the first error is thrown at the end. */
export function runTick(engine: Engine): void {
  const { clock, hooks, channels, schedule, strings } = engine
  const { profiler } = schedule
  clock.checkBetweenTicks('step')
  const failure = new FirstError()
  // Still between ticks: scripts queue their input, then recordings and rollbacks take note of it.
  hooks.beforeTick.call(failure)
  hooks.inputReady.call(failure)
  const start = profiler.now()
  clock.inTick = true
  try {
    // Events that every reader has had a turn to see are dropped.
    for (const channel of channels.all) channel.beginTick()
    // Queued input takes effect, and marks that last one tick come off.
    hooks.tickStart.call(failure)
    // The phases input, update, move, physics, collide and late. Children are placed as collide begins, and
    // lifetimes run out as late ends.
    schedule.runSystems(failure)
    // This tick's events become those that hosts read.
    for (const channel of channels.all) channel.endTick()
    if (strings.needsSweep) sweepStrings(engine)
  } finally {
    clock.inTick = false
  }
  clock.tick++
  clock.runs++
  // A pass that was cut short may have left scratch behind, which a world restored to this state would not have.
  if (failure.isSet) hooks.rebuild.call(failure)
  profiler.ticks.add(profiler.now() - start)
  // The world is whole again: `world.onTick` and event listeners hear, then recordings take note of the outcome.
  hooks.afterTick.call(failure)
  hooks.tickOver.call(failure, failure.isSet)
  failure.rethrow()
}
