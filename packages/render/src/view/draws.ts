import { Look } from '@murmura/ecs-core'
import {
  type BufferGeometry,
  type Camera,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  type Material,
  type Object3D,
  StreamDrawUsage,
} from 'three'
import { type Playheads, SolidRecord } from '../generated/records.generated.ts'
import type { Census, Instances } from './instances.ts'
import type { Range, Selection } from './selection.ts'
import type { Form, Shaded, Shading } from './shading.ts'

const PURPOSE = 'instances to draw'
/** WebGPU allows 8 vertex buffers, and the records are one. */
const MAX_VERTEX_BUFFERS = 7
/** Columns go to the GPU as they are when a shape has this many entities, and at most 4 ids pass for each. */
const COLUMN_COUNT = 1024
const COLUMN_SPREAD = 4
const COLUMNS = ['nowX', 'nowY', 'nowZ', 'beforeX', 'beforeY', 'beforeZ', 'lookSize', 'lookColor', 'lookSlot']
/** WebGL allows 16 attributes. */
export const MAX_ATTRIBUTES_BESIDE_COLUMNS = 16 - COLUMNS.length

/** What all the batches of a view share. */
export interface Workshop {
  readonly instances: Instances
  readonly selection: Selection
  readonly playheads: Playheads
  readonly shading: Shading
  /** What the meshes hang from. */
  readonly root: Object3D
  /** The camera that last drew any of them. */
  camera: Camera | undefined
}

/** A geometry and its materials. The view changes neither. */
export interface Part {
  readonly geometry: BufferGeometry
  readonly material: Material | Material[]
  readonly form: Form
}

/** An attribute in each record. */
export interface Slice {
  readonly name: string
  readonly offset: number
  readonly floats: number
}

/** The attributes that our shaders read, in a record that has this many floats for them. */
export function ownSlices(floats: number): Slice[] {
  const { place, turn, extent, frames } = SolidRecord
  const offsets = { instancePlace: place, instanceTurn: turn, instanceExtent: extent, instanceFrames: frames }
  return Object.entries(offsets).flatMap(([name, offset]) => (offset < floats ? [{ name, offset, floats: 4 }] : []))
}

function interleave(geometry: BufferGeometry): void {
  const attributes = Object.entries(geometry.attributes).filter(([, each]) => !('meshPerAttribute' in each))
  const { count } = geometry.attributes.position
  const stride = attributes.reduce((sum, [, { itemSize }]) => sum + itemSize, 0)
  const buffer = new InterleavedBuffer(new Float32Array(count * stride), stride)
  let offset = 0
  for (const [name, attribute] of attributes) {
    const { itemSize } = attribute
    if (!(attribute.array instanceof Float32Array || attribute.normalized)) continue
    for (let vertex = 0; vertex < count; vertex++) {
      for (let item = 0; item < itemSize; item++)
        buffer.array[vertex * stride + offset + item] = attribute.getComponent(vertex, item)
    }
    geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, itemSize, offset))
    offset += itemSize
  }
}

/** A copy to add instances to. It shares no buffer, since disposing a geometry frees them all. */
function instanceable(source: BufferGeometry): InstancedBufferGeometry {
  const geometry = new InstancedBufferGeometry().copy(source as InstancedBufferGeometry)
  geometry.morphAttributes = {}
  if (Object.keys(geometry.attributes).length > MAX_VERTEX_BUFFERS) interleave(geometry)
  return geometry
}

/** A mesh for each part of a shape, all with the same instances. They are in the scene only while they have any. */
abstract class Draw {
  private readonly shaded: Shaded[]
  private buffers: (InstancedBufferAttribute | InstancedInterleavedBuffer)[] = []
  private readonly parts: readonly Part[]
  protected readonly workshop: Workshop

  /** `settings` are for the meshes. */
  constructor(workshop: Workshop, parts: readonly Part[], settings: Partial<Object3D>, isMirrored = false) {
    this.workshop = workshop
    this.parts = parts
    this.shaded = parts.map(({ material, form }) => {
      const shaded = workshop.shading.shade(material, form)
      const isSolid = form.kind === 'solid'
      // The geometry's bounds say nothing of where the shader puts its instances.
      const mesh = Object.assign(shaded.mesh, { frustumCulled: false, castShadow: isSolid, receiveShadow: isSolid })
      Object.assign(mesh, settings).scale.x = isMirrored ? -1 : 1
      mesh.raycast = (): void => {}
      mesh.onAfterRender = (_renderer, _scene, camera): void => {
        workshop.camera = camera
      }
      return shaded
    })
  }

  /** Draws the first `count` instances. */
  show(count: number): void {
    for (const { mesh } of this.shaded) {
      if (count === 0) mesh.removeFromParent()
      else if (mesh.parent === null) this.workshop.root.add(mesh)
      ;(mesh.geometry as InstancedBufferGeometry).instanceCount = count
    }
    if (count === 0) return
    for (const buffer of this.buffers) {
      buffer.clearUpdateRanges()
      buffer.addUpdateRange(0, count * ('stride' in buffer ? buffer.stride : 1))
      buffer.needsUpdate = true
    }
  }

  dispose(): void {
    for (const shaded of this.shaded) {
      shaded.mesh.removeFromParent().geometry.dispose()
      shaded.dispose()
    }
  }

  /** Makes new geometries, since GPU buffers cannot be resized. */
  protected bind(attributes: Readonly<Record<string, InstancedBufferAttribute | InterleavedBufferAttribute>>): void {
    const buffers = Object.values(attributes).map((each) => ('data' in each ? each.data : each))
    this.buffers = [...new Set(buffers)] as InstancedInterleavedBuffer[]
    for (const buffer of buffers) buffer.setUsage(StreamDrawUsage)
    this.shaded.forEach(({ mesh }, index) => {
      mesh.geometry.dispose()
      mesh.geometry = instanceable(this.parts[index].geometry)
      Object.assign(mesh.geometry.attributes, attributes)
    })
  }
}

/** Draws from records that a kernel packs. */
export class RecordDraw extends Draw {
  /** The bytes of a record. */
  readonly stride: number
  private readonly slices: readonly Slice[]
  private records: Float32Array

  constructor(
    workshop: Workshop,
    parts: readonly Part[],
    slices: readonly Slice[],
    settings: Partial<Object3D>,
    isMirrored = false,
  ) {
    super(workshop, parts, settings, isMirrored)
    this.slices = slices
    this.stride = 4 * slices.reduce((sum, { floats }) => sum + floats, 0)
    this.records = workshop.instances.kit.memory.allocate(Float32Array, 0, PURPOSE)
  }

  /** Makes room for this many records, and returns their address. */
  reserve(count: number): number {
    const floats = this.stride / 4
    if (count * floats > this.records.length) {
      this.records = this.workshop.instances.kit.memory.allocate(
        Float32Array,
        Math.max(64, count * 2) * floats,
        PURPOSE,
      )
      const buffer = new InstancedInterleavedBuffer(this.records, floats)
      const entries = this.slices.map(({ name, floats, offset }) => [
        name,
        new InterleavedBufferAttribute(buffer, floats, offset),
      ])
      this.bind(Object.fromEntries(entries))
    }
    return this.records.byteOffset
  }
}

/** Draws a dense crowd of one shape from the world's own columns, which costs the processor nothing. */
export class ColumnDraw extends Draw {
  /** The id of the first instance. */
  private base = 0
  private capacity = 0

  constructor(workshop: Workshop, slot: number, part: Part, settings: Partial<Object3D>, paint = 0) {
    const { tickFraction } = workshop.instances
    const columns = { tickFraction, drawnSlot: { value: slot }, drawnPaint: { value: paint } }
    super(workshop, [{ ...part, form: { ...part.form, columns } }], settings)
  }

  /** Whether a slot is best drawn so. The bar is lower while it is, so that the choice does not flip on every frame. */
  static suits({ shading, selection }: Workshop, slot: number, census: Census, range: Range, isSo: boolean): boolean {
    const { count, first, last, posed } = census
    const slack = isSo ? 2 : 1
    if (!shading.takesColumns || posed || count * slack < COLUMN_COUNT) return false
    const spread = (last + 1 - first) / count
    if (spread > COLUMN_SPREAD * slack) return false
    return !selection.culls || selection.shareInView(slot, census, range) > (isSo ? 0.5 : 0.6)
  }

  update({ count, first, last }: Census): void {
    if (first < this.base || last >= this.base + this.capacity || first - this.base >= COLUMN_COUNT + count) {
      const { positions, slots, kit } = this.workshop.instances
      const { size, color } = kit.world.store(Look)
      const base = first - (first % COLUMN_COUNT)
      this.base = base
      this.capacity = Math.min(Math.ceil((last + 1 - base) * 1.5), slots.length - base)
      const entries = [...positions.current, ...positions.previous, size, color, slots].map((column, index) => [
        COLUMNS[index],
        new InstancedBufferAttribute(column.subarray(base, base + this.capacity), 1),
      ])
      this.bind(Object.fromEntries(entries))
    }
    this.show(last + 1 - this.base)
  }
}
