import type { Entity } from '../api/definition.ts'
import type { AnyComponent, World } from '../api/world.ts'
import { getOrMake } from '../base/containers.ts'
import type { Engine } from '../runtime/engine.ts'
import { engineOf } from '../runtime/facade.ts'
import type { Holdings } from '../storage/holdings.ts'

/** Tells whether one behaviour holds a component for an entity right now. It reads only the behaviour's own state. */
export type Holder = (entity: Entity) => boolean

/** More holders than this are found through the behaviours that an entity has. */
const FEW_HOLDERS = 16

function anyOf(holders: readonly Holder[] | undefined, entity: Entity, except: Holder | undefined): boolean {
  if (holders === undefined) return false
  for (let at = 0; at < holders.length; at++) if (holders[at] !== except && holders[at](entity)) return true
  return false
}

/** The behaviours that can hold one component in one world, so that none takes it away from under another. */
export class Holders {
  private readonly holders: Holder[] = []
  private readonly byBehaviour = new Map<AnyComponent | undefined, Holder[]>()
  /** @internal */
  holdings: Holdings | undefined = undefined

  /** With a `behaviour`, the holder need not be asked about entities that lack it. */
  add(holder: Holder, behaviour?: AnyComponent): void {
    this.holders.push(holder)
    const others = this.byBehaviour.get(behaviour)
    if (others === undefined) this.byBehaviour.set(behaviour, [holder])
    else others.push(holder)
  }

  /** Whether any but `except` holds the component. */
  any(entity: Entity, except?: Holder): boolean {
    const { holders, holdings, byBehaviour } = this
    if (holdings === undefined || holders.length <= FEW_HOLDERS) return anyOf(holders, entity, except)
    for (let at = holdings.of(entity) - 1; at >= 0; at--) {
      if (anyOf(byBehaviour.get(holdings.found[at].component), entity, except)) return true
    }
    return anyOf(byBehaviour.get(undefined), entity, except)
  }
}

const byEngine = new WeakMap<Engine, Map<AnyComponent, Holders>>()

/** The holders of a component, which all behaviours of a world share. */
export function holdersOf(world: World, component: AnyComponent): Holders {
  const engine = engineOf(world)
  const byComponent = getOrMake(byEngine, engine, () => new Map())
  const holders = getOrMake(byComponent, component, () => new Holders())
  holders.holdings = engine.tables.holdings
  return holders
}
