import { CursorRequest, type Definition, resource, SoundRequest, VibrationRequest, type World } from '@murmura/ecs-core'
import { checkName, MurmuraError, show } from '@murmura/ecs-core/base'
import { define, kitOf } from '@murmura/ecs-core/kit'
import { GameRequest } from './game.ts'
import { Message } from './messages.ts'

/** A named function that fills a cleared world. */
export interface Scene extends Definition {
  readonly kind: 'scene'
  readonly fill: (world: World) => void
}

/** The names of the scene that a game began with, and of the one that it is in. */
const Playing = resource('bricks.scenes', { first: '', current: '' })

/** The events that are still due after the scene that emitted them has gone. */
const LASTING: readonly Definition[] = [Message, GameRequest, SoundRequest, VibrationRequest, CursorRequest]

/** As `world.clear()`, but messages and requests to the host stay. */
export function clearScene(world: World): void {
  kitOf(world).clear(LASTING)
}

/** Defines a scene. */
export function scene(name: string, fill: (world: World) => void): Scene {
  checkName('A scene', name)
  if (typeof fill !== 'function') throw new MurmuraError(`Scene "${name}" needs a function, but got ${show(fill)}.`)
  return define({ kind: 'scene', name, fill })
}

/** Refuses anything but a scene. */
export function checkScene(place: string, given: Scene): void {
  if (given?.kind !== 'scene') throw new MurmuraError(`${place}: ${show(given)} is not a scene. Make one with scene().`)
}

/** Despawns everything and fills the world from a scene: at once, or inside a tick, when that ends. */
export function loadScene(world: World, next: Scene): void {
  checkScene('loadScene', next)
  const kit = kitOf(world)
  kit.codeOf(next)
  kit.afterSystems(() => {
    const playing = world.resource(Playing)
    playing.first ||= next.name
    playing.current = next.name
    clearScene(world)
    next.fill(world)
  })
}

/** Loads the game's first scene again, or the one that it is in. */
export function reloadScene(world: World, which: 'first' | 'current'): void {
  const name = world.resource(Playing)[which]
  const found = kitOf(world).findDefinition('scene', name)
  if (found !== undefined) loadScene(world, found as Scene)
  else if (name === '') throw new MurmuraError('There is no scene to restart. Begin with loadScene(world, scene).')
  else throw new MurmuraError(`The scene "${name}" is unknown here. List it in the "definitions" of createWorld.`)
}
