import type { Engine } from './engine.ts'
import { sweepStrings } from './state/sweep-strings.ts'

/** All that a tick does, in order. */
export function runTick(engine: Engine): void {
  const { clock, hooks, channels, schedule, strings } = engine
  const { profiler } = schedule
  clock.checkBetweenTicks('step')
  // Still between ticks: scripts queue their input, then recordings and rollbacks take note of it.
  hooks.beforeTick.call()
  const start = profiler.now()
  clock.inTick = true
  try {
    // Events that every reader has had a turn to see are dropped.
    for (const channel of channels.all) channel.beginTick()
    // Queued input takes effect, and marks that last one tick come off.
    hooks.tickStart.call()
    // The phases input, update, move, physics, collide and late. Children are placed as collide begins, and
    // lifetimes run out as late ends.
    schedule.runSystems()
    // This tick's events become those that hosts read.
    for (const channel of channels.all) channel.endTick()
    if (strings.needsSweep) sweepStrings(engine)
  } finally {
    clock.inTick = false
  }
  clock.tick++
  clock.runs++
  profiler.ticks.add(profiler.now() - start)
  // The world is whole again: `world.onTick` and event listeners hear.
  hooks.afterTick.call()
}
