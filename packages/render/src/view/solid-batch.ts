import recordsKernel, { type FieldTable, SolidRecord } from '../generated/records.generated.ts'
import { Clips } from './clips.ts'
import { ColumnDraw, MAX_ATTRIBUTES_BESIDE_COLUMNS, ownSlices, RecordDraw, type Slice, type Workshop } from './draws.ts'
import { tableOf } from './fields.ts'
import type { Census } from './instances.ts'
import type { Level } from './model.ts'
import type { Solid } from './recipes.ts'

/** A built-in shape is coarser when more than this many are in view. */
const CROWD = 5000

function isTransparent({ parts }: Level): boolean {
  return parts.some(({ material }) =>
    Array.isArray(material) ? material.some((each) => each.transparent) : material.transparent,
  )
}

/** The meshes of one level of detail. */
class LevelDraws {
  /** For plain entities, and for mirrored ones. */
  private readonly records: (RecordDraw | undefined)[] = []
  private columns: ColumnDraw | undefined = undefined
  private readonly slices: Slice[]
  private readonly ownFloats: number
  private readonly clips: Clips | undefined
  private readonly workshop: Workshop
  private readonly slot: number
  private readonly level: Level

  constructor(workshop: Workshop, slot: number, level: Level, { attributes }: Solid) {
    const { kit, shapes } = workshop.instances
    this.workshop = workshop
    this.slot = slot
    this.level = level
    this.clips = level.clips && new Clips(kit, shapes[slot], level.clips)
    this.ownFloats = SolidRecord.frames + (level.clips ? 4 : 0)
    this.slices = ownSlices(this.ownFloats)
    let offset = this.ownFloats
    for (const [name, { length: floats }] of attributes) {
      this.slices.push({ name, offset, floats })
      offset += floats
    }
  }

  /** Draws a run of the selection. */
  pack(start: number, count: number, isMirrored: boolean, fields: readonly FieldTable[]): void {
    const { workshop, clips, level, records } = this
    const { instances, selection, playheads } = workshop
    const side = Number(isMirrored)
    if (count > 0) {
      const name = instances.shapes[this.slot]
      records[side] ??= new RecordDraw(workshop, level.parts, this.slices, { name }, isMirrored)
      const kernel = instances.kit.memory.kernel(recordsKernel)
      const { stride } = records[side]
      const out = records[side].reserve(count)
      const ids = selection.address + start * 4
      if (isTransparent(level)) selection.sortByDepth(start, count)
      kernel.packSolids(ids, count, instances.poses.address, isMirrored, out, stride)
      if (clips) kernel.packFrames(ids, count, playheads.address, clips.address, out, stride)
      clips?.warnOfMissing()
      fields.forEach((field, index) => {
        kernel.packField(ids, count, field.address, out + (this.ownFloats + index) * 4, stride)
      })
    }
    records[side]?.show(count)
  }

  /** Draws a whole slot from the columns, or with `undefined`, stops that. */
  showColumns(census: Census | undefined): void {
    const { workshop, slot } = this
    if (census === undefined) {
      this.columns?.show(0)
      return
    }
    this.columns ??= new ColumnDraw(workshop, slot, this.level.parts[0], { name: workshop.instances.shapes[slot] })
    this.columns.update(census)
  }

  dispose(): void {
    for (const draw of [...this.records, this.columns]) draw?.dispose()
    this.level.parts[0].form.bones?.texture.dispose()
  }
}

/** All the entities of one mesh or model: a draw call for each of its materials and levels of detail. */
export class SolidBatch {
  private readonly levels: LevelDraws[]
  private readonly fields: FieldTable[]
  private readonly mayUseColumns: boolean
  private usesColumns = false
  private isCrowded = false
  private readonly workshop: Workshop
  private readonly slot: number
  private readonly solid: Solid

  constructor(workshop: Workshop, slot: number, solid: Solid) {
    const { levels, attributes, range } = solid
    const [{ parts, clips }] = levels
    this.workshop = workshop
    this.slot = slot
    this.solid = solid
    this.levels = levels.map((level) => new LevelDraws(workshop, slot, level, solid))
    this.fields = [...attributes.values()].flat().map((scalar) => tableOf(workshop.instances.kit, scalar))
    const isSimple = parts.length === 1 && clips === undefined && attributes.size === 0
    const hasRoom = Object.keys(parts[0].geometry.attributes).length <= MAX_ATTRIBUTES_BESIDE_COLUMNS
    this.mayUseColumns = isSimple && hasRoom && range.distances.length === 0 && range.maxDistance === Infinity
  }

  /** Returns how many entities it draws. */
  update(): number {
    const { workshop, slot, solid, levels } = this
    const { selection, instances } = workshop
    const census = instances.census(slot)
    const usesColumns =
      this.mayUseColumns &&
      !isTransparent(solid.levels[0]) &&
      ColumnDraw.suits(workshop, slot, census, solid.range, this.usesColumns)
    this.usesColumns = usesColumns
    selection.clear(usesColumns ? 0 : census.count)
    if (!usesColumns && census.count > 0) selection.addSlot(slot, census, solid.range)
    else selection.counts.fill(0)
    selection.sortByKey()
    const count = usesColumns ? census.count : selection.count
    this.isCrowded = solid.coarsens && count > (this.isCrowded ? CROWD / 2 : CROWD)
    const first = Number(this.isCrowded)
    let start = 0
    for (let level = 0; level < levels.length; level++) {
      levels[level].showColumns(usesColumns && level === first ? census : undefined)
      for (let side = 0; side < 2; side++) {
        const length = level < first ? 0 : selection.counts[2 * (level - first) + side]
        levels[level].pack(start, length, side === 1, this.fields)
        start += length
      }
    }
    return count
  }

  dispose(): void {
    for (const level of this.levels) level.dispose()
  }
}
