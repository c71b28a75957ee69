import { withValues } from '../../api/component.ts'
import { flatten } from '../../api/parts.ts'
import type { AnyComponent, Child, Part } from '../../api/world.ts'
import { LocalPosition, LocalRotation, LocalScale, Position, Rotation, Scale } from './components.ts'

const LOCAL_OF = new Map<AnyComponent, AnyComponent>([
  [Position, LocalPosition],
  [Rotation, LocalRotation],
  [Scale, LocalScale],
])

/**
 * A part that spawns another entity as a child, which is despawned with its parent. If it has a Position, Rotation or
 * Scale, that is relative to the parent, and the child follows it.
 */
export function child(...parts: Part[]): Child {
  const given = flatten('child', parts)
  const locals = given.entries.flatMap(({ component, values }) => {
    const local = LOCAL_OF.get(component)
    return local === undefined ? [] : [LocalPosition, withValues(local, values)]
  })
  return { role: 'child', ...flatten('child', [locals, parts]) }
}
