import type { World } from '@murmura/ecs-core'
import { compareText } from '@murmura/ecs-core/base'
import { kitOf } from '@murmura/ecs-core/kit'
import type { ComponentMemory } from './result.ts'

/** The components that have fields, largest first. */
export function componentMemory(world: World): ComponentMemory[] {
  const kit = kitOf(world)
  const components = kit.components
    .filter((table) => table.columns.all.length > 0)
    .map(({ component, columns }): ComponentMemory => {
      const members = world.query(component).ids()
      const rowBytes = columns.all.reduce((sum, { data }) => sum + data.byteLength / kit.rows, 0)
      let listBytes = 0
      for (const list of columns.lists) {
        for (const entity of members) listBytes += list.length(entity) * list.items.BYTES_PER_ELEMENT
      }
      return {
        name: component.name,
        entities: members.length,
        usedBytes: rowBytes * members.length + listBytes,
        reservedBytes: rowBytes * kit.rows + listBytes,
      }
    })
  return components.sort((left, right) => right.usedBytes - left.usedBytes || compareText(left.name, right.name))
}
