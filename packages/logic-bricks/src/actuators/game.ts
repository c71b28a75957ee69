import { type AnyComponent, activeCamera, Camera, Hidden, type World } from '@murmura/ecs-core'
import { checkChoice, cloneData, option, readOptions } from '@murmura/ecs-core/base'
import { kitOf } from '@murmura/ecs-core/kit'
import { Suspended } from '@murmura/physics'
import { type Actuator, type ActuatorHooks, customActuator } from '../brick.ts'
import { LogicSuspended } from '../engine/roster.ts'
import { GameRequest, Globals } from '../game.ts'
import { readFilter } from '../operations/rays.ts'
import { readTarget, type Target } from '../operations/targets.ts'
import { checkScene, clearScene, loadScene, reloadScene, type Scene } from '../scene.ts'
import { mark } from './objects.ts'

/** Does something to the whole world once on a tick, however many entities ask for it. */
function oncePerTick(world: World, action: () => void): ActuatorHooks<undefined> {
  const { clock } = kitOf(world)
  let doneIn = -1
  return {
    runBlock() {
      if (doneIn === clock.runs) return
      doneIn = clock.runs
      action()
    },
  }
}

/** At the end of the tick, replaces the scene, starts it again, or leaves the world empty. */
export function scene(next: Scene | 'restart' | 'remove' = 'restart'): Actuator<never, undefined> {
  if (typeof next === 'string') checkChoice('actuator.scene: the mode', next, ['restart', 'remove'])
  else checkScene('actuator.scene', next)
  return customActuator({
    type: 'Scene',
    detail: typeof next === 'string' ? next : next.name,
    uses: typeof next === 'string' ? [] : [next],
    setup: ({ world }) =>
      oncePerTick(world, () => {
        if (next === 'restart') reloadScene(world, 'current')
        else if (next === 'remove') kitOf(world).afterSystems(() => clearScene(world))
        else loadScene(world, next)
      }),
  })
}

/** Makes a camera the active one, by raising its priority. Default: the owner. */
export function setCamera(camera: Target = (_, owner) => owner): Actuator<never, undefined> {
  return customActuator({
    type: 'Set Camera',
    detail: readTarget('actuator.setCamera: the camera', camera),
    targets: [camera],
    setup({ world, finder }) {
      const find = finder(camera)
      const { priority } = world.store(Camera)
      return {
        run(owner) {
          const [chosen, active] = [find(owner), activeCamera(world)]
          if (world.has(chosen, Camera) && active !== undefined && active !== chosen)
            priority[chosen] = priority[active] + 1
        },
      }
    },
  })
}

/** Which aspects `actuator.collection` changes. Each is on by default. */
export interface CollectionOptions {
  readonly logic?: boolean
  readonly physics?: boolean
  readonly visibility?: boolean
}

/** Suspends or resumes every entity that has a tag. */
export function collection(
  members: AnyComponent,
  mode: 'suspend' | 'resume' = 'suspend',
  options: CollectionOptions = {},
): Actuator<never, undefined> {
  const [place, aspect] = ['actuator.collection', option.flag(true)]
  const { logic, physics, visibility } = readOptions(place, options, {
    logic: aspect,
    physics: aspect,
    visibility: aspect,
  })
  readFilter(`${place}: the tag`, members ?? null)
  const on = checkChoice(`${place}: the mode`, mode, ['suspend', 'resume']) === 'suspend'
  const tags = [logic && LogicSuspended, physics && Suspended, visibility && Hidden].filter((tag) => tag !== false)
  return customActuator({
    type: 'Collection',
    detail: `${mode} ${members.name}`,
    setup: ({ world }) =>
      oncePerTick(world, () => {
        const { entities } = kitOf(world)
        const { lastGeneration } = entities
        for (const id of world.query(members).ids())
          for (const tag of tags)
            if (world.alive(id) && !entities.bornSince(id, lastGeneration)) mark(world, id, tag, on, false)
      }),
  })
}

/** Starts again from the first scene, saves or loads `Globals`, or asks the host to quit or take a screenshot. */
export function game(mode: 'quit' | 'restart' | 'save' | 'load' | 'screenshot'): Actuator<never, undefined> {
  return customActuator({
    type: 'Game',
    detail: checkChoice('actuator.game: the mode', mode, ['quit', 'restart', 'save', 'load', 'screenshot']),
    uses: [GameRequest, Globals],
    setup: ({ world }) =>
      oncePerTick(world, () => {
        const globals = world.resource(Globals)
        if (mode === 'save') globals.saved = cloneData(globals.values, 'Globals.values')
        if (mode === 'load') globals.values = cloneData(globals.saved, 'Globals.saved')
        else if (mode === 'restart') reloadScene(world, 'first')
        else world.events(GameRequest).emit({ action: mode })
      }),
  })
}
