import type { AnyComponent, Entity, World } from '@murmura/ecs-core'
import type { BrickSite } from '../brick.ts'
import type { Brick, Wire } from '../link.ts'
import { type Finder, finderOf, findRelative, type Target } from '../operations/targets.ts'
import { ActuatorPass } from './actuator-pass.ts'
import { type Controller, ControllerPass } from './controller-pass.ts'
import type { Placed, Plan } from './plan.ts'
import { Port } from './ports.ts'
import { Roster } from './roster.ts'
import { SensorPass } from './sensor-pass.ts'

/** What a set needs from the others in its world. */
export interface Neighbourhood {
  /** The pass of a brick in the first of an entity's sets that has it. */
  passOf(entity: Entity, brick: Brick): SensorPass | ActuatorPass | undefined
  end(entity: Entity): void
  fail(place: string, entity: Entity, error: unknown): void
}

/** One brick set in one world. */
export class SetRuntime {
  readonly set: AnyComponent
  readonly plan: Plan
  readonly roster: Roster
  readonly sensors: readonly SensorPass[]
  readonly controllers: readonly ControllerPass[]
  readonly actuators: readonly ActuatorPass[]
  readonly passes = new Map<Brick, SensorPass | ActuatorPass>()
  private readonly world: World
  private readonly others: Neighbourhood
  private readonly store: Readonly<Record<string, unknown>>
  private readonly relatives: readonly Float64Array[]

  constructor(world: World, set: AnyComponent, plan: Plan, others: Neighbourhood) {
    this.world = world
    this.set = set
    this.plan = plan
    this.others = others
    const roster = new Roster(world, set, plan.states.length)
    this.roster = roster
    this.store = world.store(set)
    this.relatives = plan.relatives.map((_, index) => this.store[`relative${index}`] as Float64Array)
    this.actuators = plan.actuators.map(
      (placed) => new ActuatorPass(roster, placed.brick, placed.states, this.siteOf(placed)),
    )
    this.sensors = plan.sensors.map((placed) => {
      const actuator = this.actuators.find(({ brick }) => brick === placed.brick.spec.watches)
      if (actuator !== undefined) actuator.isWatched = true
      const watched = (entity: Entity): 'on' | 'ran' | 'off' =>
        actuator?.on.has(entity) ? 'on' : actuator?.ran.has(entity) ? 'ran' : 'off'
      return new SensorPass(
        roster,
        placed.brick,
        placed.states,
        { ...this.siteOf(placed), watched },
        this.store[placed.id] as Uint32Array | undefined,
      )
    })
    for (const pass of [...this.sensors, ...this.actuators]) this.passes.set(pass.brick, pass)
    this.controllers = plan.controllers.map((placed) => {
      const sensors = placed.brick.sensors.map((wire) => this.portOf<SensorPass>(wire))
      const actuators = placed.brick.actuators.map((wire) => this.portOf<ActuatorPass>(wire))
      return new ControllerPass(roster, placed.brick, placed.states, this.siteOf(placed), { sensors, actuators })
    })
    for (const [index, pass] of [...this.sensors, ...this.controllers, ...this.actuators].entries())
      pass.node = plan.states.length + index
    world.onAdd(set, (entity) => this.admit(entity))
    roster.kit.onRebuild(() => roster.reload())
    for (const actuator of this.actuators)
      if (actuator.needsRelease) roster.kit.onDrop(set, (entity) => actuator.release(entity))
  }

  setState(entity: Entity, mask: number): void {
    this.roster.setState(entity, mask)
    this.restate(entity)
  }

  /** Tells the bricks of the states that an entity has left. */
  restate(entity: Entity): void {
    const states = this.roster.activeStates(entity)
    for (let index = 0; index < this.sensors.length; index++) this.sensors[index].restate(entity, states)
    for (let index = 0; index < this.controllers.length; index++) this.controllers[index].restate(entity, states)
  }

  private admit(entity: Entity): void {
    const { roster, relatives, world } = this
    roster.state[entity] = (this.store.initial as Uint32Array)[entity]
    roster.admit(entity)
    for (let index = 0; index < relatives.length; index++) {
      const relative = findRelative(world, entity, this.plan.relatives[index])
      relatives[index][entity] = relative === 0 ? 0 : world.ref(relative)
    }
  }

  /** A relative stays the target for good, so that its loss never hands a link to a namesake in another family. */
  private finder(target: Target): Finder {
    const inWorld = finderOf(this.world, target)
    const refs = this.relatives[this.plan.relatives.indexOf(target as string)]
    if (refs === undefined) return inWorld
    return (owner) => (refs[owner] === 0 ? inWorld(owner) : (this.world.resolve(refs[owner]) ?? 0))
  }

  private portOf<Pass>({ brick, target }: Wire): Port<Pass> {
    const passOf = (holder: Entity): Pass | undefined => this.others.passOf(holder, brick) as Pass | undefined
    if (target === undefined) return new Port(this.passes.get(brick) as Pass, (owner) => owner, passOf)
    return new Port(undefined, this.finder(target), passOf)
  }

  private siteOf({ id, brick, scope }: Placed<Brick | Controller<string>>): BrickSite {
    const names = Object.keys(brick.spec.fields ?? {})
    return {
      ...scope,
      world: this.world,
      set: this.set,
      store: Object.fromEntries(names.map((name) => [name, this.store[`${id}.${name}`]])) as BrickSite['store'],
      finder: (target) => this.finder(target),
      state: (entity) => this.roster.state[entity],
      setState: (entity, mask) => this.setState(entity, mask),
      end: (entity) => this.others.end(entity),
      fail: (entity, error) => this.others.fail(scope.place, entity, error),
    }
  }
}
