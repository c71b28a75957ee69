import { type Plugin, plugin, service, system, type World } from '@murmura/ecs-core'
import { bullets, runtimeOf } from '../plugin.ts'
import { Actor } from './actor.ts'
import { PLUGIN } from './components.ts'
import { Emitters } from './emitters.ts'
import { Flights, FRAME_RATE } from './flights.ts'
import { Machine } from './machine.ts'
import { Scripts } from './scripts.ts'
import { Shots } from './shots.ts'

interface Frames {
  /** Runs the frames that begin in a tick, and moves everything through the parts of frames that it covers. */
  run(tick: number): void
  /** Spawns the last frame's shots. It comes after the sweep, since a new bullet may not be culled before it has moved. */
  finish(): void
}

const Frames = service<Frames>('BulletML frames')

function framesOf(world: World): Frames {
  const { playfield, hostiles } = runtimeOf(world)
  const actor = new Actor(playfield, hostiles)
  const flights = new Flights(playfield, actor.up)
  const shots = new Shots(playfield, actor, flights)
  const machine = new Machine(actor, shots, world.random('BulletML'))
  const emitters = new Emitters(playfield, actor, machine)
  const scripts = new Scripts(playfield, actor, machine, flights)
  const { tickRate } = playfield.kit.clock
  let leftOfFrame = 0
  playfield.movers.push(flights)
  return {
    run(tick: number): void {
      const end = ((tick + 1) * FRAME_RATE) / tickRate
      shots.clear()
      for (let time = (tick * FRAME_RATE) / tickRate; time < end; ) {
        const frame = Math.floor(time)
        const until = Math.min(end, frame + 1)
        shots.flush(leftOfFrame)
        if (frame === time) {
          machine.beginFrame()
          emitters.runFrame(frame)
          scripts.runFrame(frame)
        }
        emitters.move(until - time)
        flights.move(frame, until - time)
        leftOfFrame = frame + 1 - until
        time = until
      }
    },
    finish: () => shots.flush(leftOfFrame),
  }
}

const run = system(
  'patterns.run',
  (world) => {
    const frames = world.use(Frames)
    return ({ tick }) => frames.run(tick)
  },
  { phase: 'collide', before: 'bullets.hits' },
)

const fire = system('patterns.fire', (world) => world.use(Frames).finish, { phase: 'collide', after: 'bullets.hits' })

/** The plugin that runs BulletML patterns. It brings `bullets()`; list that too to choose its plane or bounds. */
export function bulletPatterns(): Plugin {
  return plugin(PLUGIN, {
    requires: [bullets()],
    systems: [run, fire],
    setup: (world) => world.provide(Frames, framesOf(world)),
  })
}
