import { type BehaviorStatus, type BehaviorView, type Entity, f64, type World } from '@murmura/ecs-core'
import { checkName, fingerprintOf, MurmuraError } from '@murmura/ecs-core/base'
import { callableComponent, kitOf, withValues } from '@murmura/ecs-core/kit'
import { Animations } from './animations.ts'
import { type Clip, checkPlayOptions, PLAY_FIELDS, type PlayOptions } from './playback.ts'
import type { Track } from './track.ts'

function playWhileAttached(world: World, made: Clip): void {
  const { layer } = world.store(made)
  kitOf(world).guard(made, (entity) => checkPlayOptions(`Clip "${made.name}"`, world.get(entity, made)))
  world.onAdd(made, (entity) => world.use(Animations).play(entity, made, world.get(entity, made)))
  world.onRemove(made, (entity) => {
    const animations = world.use(Animations)
    if (animations.clip(entity, layer[entity]) === made) animations.stop(entity, layer[entity])
  })
}

function statusOf(world: World, entity: Entity, made: Clip): BehaviorStatus {
  const animations = world.use(Animations)
  const layer = world.store(made).layer[entity]
  if (animations.clip(entity, layer) !== made) return 'failed'
  return animations.isPlaying(entity, layer) ? 'running' : 'done'
}

function describe(world: World, entity: Entity, made: Clip): BehaviorView {
  const status = statusOf(world, entity, made)
  const layer = world.store(made).layer[entity]
  const time = world.use(Animations).time(entity, layer)
  const state = ({ running: 'active', done: 'success', failed: 'failure' } as const)[status]
  const detail = status === 'failed' ? 'another clip has its layer' : `${time.toFixed(2)} s on layer ${layer}`
  return { label: made.name, state, detail }
}

/** Defines a clip. Worlds that play it need the `animation()` plugin. */
export function clip(name: string, ...tracks: Track[]): Clip {
  checkName('A clip', name)
  if (tracks.length === 0 || tracks.some((each) => each?.kind !== 'track')) {
    throw new MurmuraError(`Clip "${name}" takes one or more tracks after its name. Make them with track().`)
  }
  const channels = tracks.flatMap((each) => each.channels)
  const moved = channels.flatMap(({ component, fields }) => fields.map((field) => `${component.name}.${field}`))
  const twice = moved.find((field, index) => moved.indexOf(field) !== index)
  if (twice !== undefined) throw new MurmuraError(`Clip "${name}" has two tracks for ${twice}. Merge them.`)
  const duration = Math.max(...channels.map(({ curve }) => curve.keys[curve.keys.length - 1].time))
  const component = callableComponent(
    name,
    { ...PLAY_FIELDS, end: f64(duration) },
    {
      kind: 'clip',
      plugin: 'animation',
      fingerprint: fingerprintOf(moved),
      uses: [...new Set(channels.map((channel) => channel.component))],
      setup: (world) => playWhileAttached(world, made),
      status: (world, entity) => statusOf(world, entity, made),
      describe: (world, entity) => describe(world, entity, made),
    },
    (options: PlayOptions = {}) => {
      checkPlayOptions(`Clip "${name}"`, options)
      return withValues(made, options)
    },
  )
  const made: Clip = Object.assign(component, { duration, channels })
  return made
}
