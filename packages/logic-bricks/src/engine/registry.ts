import { type AnyComponent, type Entity, service, type World } from '@murmura/ecs-core'
import { FirstError, MurmuraError, messageOf } from '@murmura/ecs-core/base'
import { kitOf, Registry } from '@murmura/ecs-core/kit'
import type { Brick } from '../link.ts'
import type { ActuatorPass } from './actuator-pass.ts'
import type { Plan } from './plan.ts'
import { LogicSuspended } from './roster.ts'
import type { SensorPass } from './sensor-pass.ts'
import { type Neighbourhood, SetRuntime } from './set-runtime.ts'

/** The brick sets of one world, and the order of their passes. */
export class BrickSets implements Neighbourhood {
  private readonly sets = new Registry<SetRuntime>()
  private readonly ending: number[] = []
  private readonly despawn = (ref: number): boolean => this.world.despawn(this.world.resolve(ref) ?? 0)
  private readonly world: World
  private readonly onError: (error: Error) => void

  constructor(world: World, onError: (error: Error) => void) {
    this.world = world
    this.onError = onError
    kitOf(world).onRebuild(() => this.ending.splice(0))
    world.onAdd(LogicSuspended, (entity) => {
      for (const runtime of this.runtimes) if (runtime.roster.table.has(entity)) runtime.restate(entity)
    })
  }

  /** In the order in which they run. */
  get runtimes(): readonly SetRuntime[] {
    return this.sets.inOrder
  }

  install(set: AnyComponent, plan: Plan): void {
    this.sets.add(set, plan.name, new SetRuntime(this.world, set, plan, this))
  }

  passOf(entity: Entity, brick: Brick): SensorPass | ActuatorPass | undefined {
    for (const { roster, passes } of this.runtimes)
      if (roster.table.has(entity) && passes.has(brick)) return passes.get(brick)
    return undefined
  }

  end(entity: Entity): void {
    this.ending.push(this.world.ref(entity))
  }

  fail(place: string, entity: Entity, error: unknown): void {
    const message = `${place}, on ${kitOf(this.world).label(entity)}: ${messageOf(error)}`
    this.onError(new MurmuraError(message, { cause: error }))
  }

  sense(): void {
    const { runtimes } = this
    for (const { roster } of runtimes) roster.call()
    for (const { controllers } of runtimes) for (const controller of controllers) controller.wakeLinked()
    for (const { roster, sensors } of runtimes) if (roster.wordCount > 0) for (const sensor of sensors) sensor.run()
  }

  control(priority: boolean): void {
    for (const { controllers } of this.runtimes) {
      for (const controller of controllers) if (controller.brick.priority === priority) controller.run()
    }
  }

  actuate(early: boolean): void {
    for (const { actuators } of this.runtimes) {
      for (const actuator of actuators) if ((actuator.brick.spec.early === true) === early) actuator.run()
    }
  }

  cleanUp(): void {
    const { runtimes, ending } = this
    for (const { controllers } of runtimes) for (const controller of controllers) controller.holdLinked()
    for (const { actuators } of runtimes) for (const actuator of actuators) actuator.abandon()
    const failure = new FirstError()
    for (const ref of ending) failure.attempt(this.despawn, ref)
    ending.length = 0
    failure.rethrow()
  }
}

/** The key of a world's registry. */
export const Sets = service<BrickSets>('brick sets', 'logicBricks()')
