import { math } from '@murmura/ecs-core'
import { show } from '@murmura/ecs-core/base'
import type { Point } from '../../geometry/polygon.ts'
import type { Reading } from '../drawing.ts'
import type { Block, DxfDocument, Entity } from './dxf-document.ts'

const MOST_ENTITIES = 2_000_000

/** An entity of model space, perhaps from inside blocks. */
export interface Placed {
  readonly entity: Entity
  readonly layer: string
  /** It was drawn in a block on layer 0, and has the layer on which the block was inserted. */
  readonly inherits: boolean
  readonly toWorld: (point: Point) => Point
}

function placement(insert: Entity, block: Block, column: number, row: number): (point: Point) => Point {
  const { x = 0, y = 0, scaleX = 1, scaleY = 1, rotation = 0, columnSpacing = 0, rowSpacing = 0 } = insert
  const [cos, sin] = [math.cosDegrees(rotation), math.sinDegrees(rotation)]
  const side = (insert.extrusionZ ?? 1) < 0 ? -1 : 1
  return (point) => {
    const along = (point[0] - (block.x ?? 0)) * scaleX + column * columnSpacing
    const across = (point[1] - (block.y ?? 0)) * scaleY + row * rowSpacing
    return [side * (x + along * cos - across * sin), y + along * sin + across * cos]
  }
}

/**
 * Visits what is in model space, with blocks expanded. The library's own expansion loses the layers inside a block,
 * and has no limits. `isFrozen` layers hide all of a block that is inserted on them.
 */
export function visitEntities(
  document: DxfDocument,
  isFrozen: (layer: string) => boolean,
  reading: Reading,
  visit: (placed: Placed) => void,
): void {
  const blocks = new Map(document.blocks.map((block) => [block.name?.toLowerCase(), block]))
  let visited = 0

  function count(): void {
    if (++visited <= MOST_ENTITIES) return
    throw reading.error(`its blocks expand to over ${MOST_ENTITIES} entities, which is the limit. Delete some.`)
  }

  function walk(entities: readonly Entity[], within: Block[], outerLayer: string, toWorld: Placed['toWorld']): void {
    for (const entity of entities) {
      count()
      if (entity.visible === false || entity.paperSpace) continue
      const inherits = within.length > 0 && (entity.layer ?? '0') === '0'
      const layer = inherits ? outerLayer : (entity.layer ?? '0')
      const block = entity.type === 'INSERT' && !isFrozen(layer) && blocks.get(entity.block?.toLowerCase())
      if (!block) {
        visit({ entity, layer, inherits, toWorld })
        continue
      }
      if (within.includes(block))
        throw reading.error(`the block ${show(block.name)} contains itself. Explode or delete it.`)
      if (within.length >= reading.maxDepth)
        throw reading.error(`blocks are nested more than ${reading.maxDepth} deep.`)
      const [columns, rows] = [Math.max(1, entity.columnCount || 1), Math.max(1, entity.rowCount || 1)]
      for (let copy = 0; copy < columns * rows; copy++) {
        count()
        const toOuter = placement(entity, block, copy % columns, Math.floor(copy / columns))
        walk(block.entities ?? [], [...within, block], layer, (point) => toWorld(toOuter(point)))
      }
    }
  }

  walk(document.entities, [], '0', (point) => point)
}
