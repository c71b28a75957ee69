import { Sprite } from '@murmura/ecs-core'
import { DoubleSide, MeshBasicMaterial, PlaneGeometry, type Texture } from 'three'
import recordsKernel, { Frame, Sheet, SpriteRecord, SpriteTable } from '../generated/records.generated.ts'
import { Clips } from './clips.ts'
import { ColumnDraw, ownSlices, type Part, RecordDraw, type Slice, type Workshop } from './draws.ts'
import { MAX_SHAPES } from './instances.ts'
import type { Flat } from './recipes.ts'
import { type Form, Paint } from './shading.ts'

/** A fragment shader may have 16 textures. */
export const MAX_SHEETS_PER_BATCH = 12

export const SPRITE_SLICES: readonly Slice[] = [
  ...ownSlices(SpriteRecord.shift),
  { name: 'instanceShift', offset: SpriteRecord.shift, floats: 2 },
]

/** A square that faces the camera. Colours are multiplied by alpha, so that one with none is added to the picture. */
export function billboard(form: Omit<Form, 'tinted'>, depthWrite: boolean): Part {
  const material = new MeshBasicMaterial({
    transparent: true,
    premultipliedAlpha: true,
    depthWrite,
    toneMapped: false,
    side: DoubleSide,
    forceSinglePass: true,
  })
  return { geometry: new PlaneGeometry(), material, form: { ...form, tinted: true } }
}

interface Member {
  readonly slot: number
  readonly flat: Flat
  readonly paint: number
  readonly frames: Float32Array
  readonly clips: Clips
  /** The size of the picture that `frames` was worked out for. */
  width: number
  height: number
  columns: ColumnDraw | undefined
  usesColumns: boolean
}

/** The sprites of several shapes in one draw call, so that they can be sorted among each other. */
export class SpriteBatch {
  private readonly members: Member[] = []
  private readonly sheets: Sheet
  private readonly table: SpriteTable
  private readonly draw: RecordDraw
  private readonly workshop: Workshop
  private readonly textures: readonly Texture[]

  constructor(workshop: Workshop, textures: readonly Texture[]) {
    const { kit, poses, slots } = workshop.instances
    this.workshop = workshop
    this.textures = textures
    this.sheets = new Sheet(kit.memory).reserve(MAX_SHAPES + 1)
    this.table = new SpriteTable(kit.memory).write({
      ...kit.world.store(Sprite),
      members: kit.members(Sprite).bits,
      poses: poses.address,
      heads: workshop.playheads.address,
      slots,
      sheets: this.sheets.address,
    })
    const parts = [billboard({ kind: 'sprite', sheets: textures }, false)]
    this.draw = new RecordDraw(workshop, parts, SPRITE_SLICES, { name: 'sprites', renderOrder: 3 })
  }

  add(slot: number, flat: Flat): void {
    const { kit, shapes } = this.workshop.instances
    const { source, frameCount: count } = flat
    const isGlow = source === Paint.glow
    const paint = 2 * (typeof source === 'number' ? source : Paint.sheet + this.textures.indexOf(source)) + +isGlow
    const frames = kit.memory.allocate(Float32Array, flat.entryCount * Frame.floats, 'the frames of a sprite sheet')
    const clips = new Clips(kit, shapes[slot], flat.clips)
    this.sheets.at(slot).write({ frames, count, clips: clips.address, paint })
    const member = { slot, flat, paint, frames, clips, width: -1, height: -1, columns: undefined, usesColumns: false }
    // At the same depth, other sprites lie on glows.
    if (isGlow) this.members.unshift(member)
    else this.members.push(member)
  }

  /** Returns how many entities it draws. */
  update(): number {
    const { workshop, members, draw } = this
    const { instances, selection } = workshop
    const { kit } = instances
    const censuses = members.map(({ slot }) => instances.census(slot))
    const hasLayers = kit.query(Sprite).count > 0
    // Columns cannot be sorted, so they serve only where nothing but dots, rings and glows is to be seen.
    const isPlain = !hasLayers && members.every(({ paint }, at) => paint < 2 * Paint.sheet || censuses[at].count === 0)
    let inColumns = 0
    let listed = 0
    members.forEach((member, at) => {
      const { slot, flat, usesColumns } = member
      member.usesColumns = isPlain && ColumnDraw.suits(workshop, slot, censuses[at], flat.range, usesColumns)
      if (member.usesColumns) {
        this.columnsOf(member).update(censuses[at])
        inColumns += censuses[at].count
      } else {
        member.columns?.show(0)
        listed += censuses[at].count
      }
    })
    selection.clear(listed)
    members.forEach((member, at) => {
      if (member.usesColumns || censuses[at].count === 0) return
      this.measure(member)
      selection.addSlot(member.slot, censuses[at], member.flat.range)
    })
    const { address, count } = selection
    selection.sortByDepth(0, count)
    if (hasLayers) selection.sortByLayer()
    kit.memory.kernel(recordsKernel).packSprites(address, count, this.table.address, draw.reserve(count), draw.stride)
    for (const { clips } of members) clips.warnOfMissing()
    draw.show(count)
    return count + inColumns
  }

  dispose(): void {
    this.draw.dispose()
    for (const { columns } of this.members) columns?.dispose()
  }

  private columnsOf(member: Member): ColumnDraw {
    const { slot, paint, flat } = member
    const isGlow = flat.source === Paint.glow
    const settings = { name: this.workshop.instances.shapes[slot], renderOrder: isGlow ? 1 : 2 }
    member.columns ??= new ColumnDraw(this.workshop, slot, billboard({ kind: 'sprite' }, !isGlow), settings, paint)
    return member.columns
  }

  /** A texture may be given before its picture has loaded. */
  private measure(member: Member): void {
    const { source } = member.flat
    const { width, height } = typeof source === 'number' ? { width: 1, height: 1 } : source
    if (typeof source !== 'number' && source.matrixAutoUpdate) source.updateMatrix()
    if (width === member.width && height === member.height) return
    Object.assign(member, { width, height })
    member.flat.describe(member.frames, width, height)
  }
}
