import { MurmuraError, show } from '../base/errors.ts'
import { type Definition, define, USES } from './definition.ts'
import type { AnyComponent, Blueprint, Child, ComponentValues, Pair, Part, Prefab } from './world.ts'

function fixFor(part: unknown): string {
  const general = 'Pass components, behaviours or prefabs.'
  if (typeof part !== 'object' || part === null) return general
  if ('spec' in part && 'kind' in part)
    return 'Sensors, controllers and actuators become one with brickSet(name, [...]).'
  if ('kind' in part) return USES[String(part.kind)] ?? general
  if (Object.getPrototypeOf(part) === Object.prototype) return `${general} Give values as in Position({ x: 1 }).`
  return `${general} A path or a tree's node becomes one with trajectory(name, path) or behaviorTree(name, node).`
}

/** The error for a value that stands where a part should. */
export function notAPart(place: string, part: unknown): MurmuraError {
  return new MurmuraError(`${place}: ${show(part)} is not a part. ${fixFor(part)}`)
}

/** The error for a relation that stands where one of its pairs should. */
export function needsTarget({ name }: AnyComponent): MurmuraError {
  return new MurmuraError(`${name} is a relation, so it is added with a target, as in ${name}(target).`)
}

function definitionsIn(component: AnyComponent, values: Pair['values']): Definition[] {
  const names = Object.keys(values).filter((name) => component.fields[name].type === 'definition')
  return [component, ...names.flatMap((name) => values[name] as Definition).filter(Boolean)]
}

/** Merges parts into a blueprint. `place` starts any error. @internal */
export function flatten(place: string, parts: readonly Part[]): Blueprint {
  const merged = new Map<AnyComponent, Record<string, unknown>>()
  const children: Child[] = []
  const pairs: Pair[] = []
  const visit = (part: Part): void => {
    if (Array.isArray(part)) for (const inner of part) visit(inner)
    else visitSingle(part as Exclude<Part, readonly Part[]>)
  }
  const visitSingle = (part: Exclude<Part, readonly Part[]>): void => {
    if (part?.role === 'component' && part.kind === 'relation') throw needsTarget(part)
    if (part?.role === 'component') merged.set(part, merged.get(part) ?? {})
    else if (part?.role === 'child') children.push(part)
    else if (part?.role === 'pair') pairs.push(part)
    else if (part?.role === 'prefab') visit([part.entries, part.children, part.pairs])
    else if (part?.role !== 'values') throw notAPart(place, part)
    else {
      const values = merged.get(part.component) ?? {}
      for (const [name, value] of Object.entries(part.values)) {
        const { shape, type } = part.component.fields[name]
        if (value !== undefined) values[name] = shape === 'single' ? value : Array.from(value as unknown[])
        else if (type === 'entity' || type === 'definition') delete values[name]
      }
      merged.set(part.component, values)
    }
  }
  visit(parts)
  const entries = [...merged].map(([component, values]): ComponentValues => ({ role: 'values', component, values }))
  const uses = [
    ...entries.flatMap(({ component, values }) => definitionsIn(component, values)),
    ...pairs.flatMap(({ relation, values }) => definitionsIn(relation, values)),
    ...children.flatMap((each) => each.uses),
  ]
  return { entries, children, pairs, uses }
}

/** Defines a prefab. It may contain other prefabs, and children made with `child`. */
export function prefab(name: string, ...parts: Part[]): Prefab {
  return define({ role: 'prefab', kind: 'prefab', name, ...flatten(`Prefab ${show(name)}`, parts) })
}

/** Whether a value is a function that is not itself a part, as components and trajectories are. @internal */
export function isCallback(candidate: unknown): boolean {
  return typeof candidate === 'function' && !('role' in candidate)
}
