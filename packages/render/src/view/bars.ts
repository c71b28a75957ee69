import { Hidden, not, Position, type Term } from '@murmura/ecs-core'
import { checkArray, checkBoolean, checkNumber, checkOptions } from '@murmura/ecs-core/base'
import type { KitQuery } from '@murmura/ecs-core/kit'
import recordsKernel, { BarTable } from '../generated/records.generated.ts'
import { RecordDraw, type Workshop } from './draws.ts'
import { type FieldPath, scalarsOf, tableOf } from './fields.ts'
import type { Range } from './selection.ts'
import { checkDistance } from './shapes.ts'
import { billboard, SPRITE_SLICES } from './sprite-batch.ts'

/** A bar, such as for health, over every entity that has some field. */
export interface Bar {
  /** What it shows: `[Health, 'value']`. */
  readonly value: FieldPath
  /** The value of a full bar: a number, or another field. Default: the default of the field, or 1 if that is 0. */
  readonly max?: number | FieldPath
  /** Further terms that an entity must match. */
  readonly where?: readonly Term[]
  /** 0xRRGGBB. Default: green. */
  readonly color?: number
  /** In metres. Default: 1. */
  readonly width?: number
  /** Default: an eighth of the width. */
  readonly height?: number
  /** Metres up the screen from the top of the entity's shape, or over its position if it has none. Default: twice the height. */
  readonly above?: number
  /** Whether to leave out a bar that is full. Default: false. */
  readonly hideFull?: boolean
  /** How far from the camera it is drawn. */
  readonly maxDistance?: number
}

const OPTIONS = ['value', 'max', 'where', 'color', 'width', 'height', 'above', 'hideFull', 'maxDistance']

/** The bars of one kind, in one draw call. */
export class BarBatch {
  private readonly owners: KitQuery
  private readonly table: BarTable
  private readonly range: Range
  private readonly draw: RecordDraw
  private readonly workshop: Workshop

  /** `tops` is as in `BarTable`. */
  constructor(workshop: Workshop, place: string, bar: Bar, tops: Float32Array) {
    checkOptions(place, bar, OPTIONS)
    const { kit, poses, slots } = workshop.instances
    const [value] = scalarsOf(`${place}: "value"`, bar.value, 1)
    const valueTable = tableOf(kit, value)
    const { max = valueTable.fallback || 1, where = [], color = 0x58d668, hideFull = false } = bar
    const most =
      typeof max === 'number'
        ? checkNumber(`${place}: "max"`, max, { above: 0 })
        : scalarsOf(`${place}: "max"`, max, 1)[0]
    const width = checkNumber(`${place}: "width"`, bar.width ?? 1, { above: 0 })
    const height = checkNumber(`${place}: "height"`, bar.height ?? width / 8, { above: 0 })
    const above = checkNumber(`${place}: "above"`, bar.above ?? 2 * height)
    checkArray(`${place}: "where"`, where, 'terms of a query')
    this.workshop = workshop
    this.owners = kit.query(Position, value.component, not(Hidden), ...where)
    this.table = new BarTable(kit.memory).write({
      ...{ slots, tops, width, height, above },
      poses: poses.address,
      value: valueTable.address,
      max: tableOf(kit, most).address,
      color: checkNumber(`${place}: "color"`, color, { integer: true, min: 0, max: 0xffffff }),
      hideFull: Number(checkBoolean(`${place}: "hideFull"`, hideFull)),
    })
    const margin = Math.abs(above) + Math.max(width, height)
    this.range = { reach: 0, margin, distances: [], maxDistance: checkDistance(place, bar) }
    const parts = [billboard({ kind: 'bar' }, true)]
    this.draw = new RecordDraw(workshop, parts, SPRITE_SLICES, { name: 'bars', renderOrder: 4 })
  }

  /** `tallest` is the greatest of the tops. */
  update(tallest: number): void {
    const { selection, instances } = this.workshop
    const ids = this.owners.idsInPlace()
    selection.clear(ids.length)
    selection.add(ids.byteOffset, ids.length, { ...this.range, reach: tallest })
    const { address, count } = selection
    const kernel = instances.kit.memory.kernel(recordsKernel)
    this.draw.show(kernel.packBars(address, count, this.table.address, this.draw.reserve(count)))
  }

  dispose(): void {
    this.draw.dispose()
  }
}
