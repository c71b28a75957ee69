import { Look } from '@murmura/ecs-core'
import {
  type BufferAttribute,
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  type InterleavedBuffer,
  InterleavedBufferAttribute,
  type Material,
  Mesh,
  MeshDepthMaterial,
  MeshDistanceMaterial,
} from 'three'
import { Instance } from '../generated/instances.generated.ts'
import type { Census, Instances } from './instances.ts'
import { type InstanceUniforms, instanced } from './shader.ts'
import type { Recipe } from './shapes.ts'

/** Columns go to the GPU as they are when a shape has this many entities, and at most 4 ids pass for each. */
const COLUMN_COUNT = 1024
const COLUMN_SPREAD = 4
const CROWD = 5000
const SINGLES = ['nowX', 'nowY', 'nowZ', 'beforeX', 'beforeY', 'beforeZ', 'lookSize', 'lookColor']

interface Layout {
  readonly packed: boolean
  readonly crowded: boolean
  /** In column form, the id of the first instance. */
  readonly base: number
  readonly capacity: number
}

/** All the entities of one shape, in one draw call. */
export class Batch {
  readonly mesh = new Mesh<InstancedBufferGeometry, Material>(new InstancedBufferGeometry())
  private layout: Layout | undefined = undefined
  private buffers: (BufferAttribute | InterleavedBuffer)[] = []
  private records: Float32Array
  private readonly instances: Instances
  private readonly slot: number
  private readonly recipe: Recipe
  private readonly uniforms: InstanceUniforms

  constructor(instances: Instances, slot: number, recipe: Recipe, tickFraction: { value: number }) {
    this.instances = instances
    this.slot = slot
    this.recipe = recipe
    this.uniforms = { tickFraction, drawnSlot: { value: slot } }
    this.records = instances.kit.memory.allocate(Float32Array, 0, 'instances to draw')
    this.mesh.name = instances.shapes[slot]
    // The geometry's bounds say nothing of where the shader puts its instances.
    this.mesh.frustumCulled = false
    this.mesh.raycast = (): void => {}
    this.mesh.receiveShadow = recipe.sprite === undefined
    this.mesh.castShadow = recipe.sprite === undefined
  }

  update(): void {
    const census = this.instances.census(this.slot)
    this.mesh.visible = census.count > 0
    if (census.count === 0) return
    const { packed, base } = this.fit(census)
    if (packed) this.instances.gather(this.slot, census, this.records)
    const count = packed ? census.count : census.last + 1 - base
    this.mesh.geometry.instanceCount = count
    for (const buffer of this.buffers) {
      buffer.clearUpdateRanges()
      buffer.addUpdateRange(0, packed ? count * Instance.floats : count)
      buffer.needsUpdate = true
    }
  }

  dispose(): void {
    this.mesh.geometry.dispose()
    this.disposeMaterials()
  }

  /** The layout for a census. It is kept while it will do, since GPU buffers cannot be resized. */
  private fit({ count, first, last, posed }: Census): Layout {
    const { layout } = this
    // Thresholds are halved for the form in use, so that a count near one does not flip the form on every frame.
    const slack = layout?.packed === false ? 2 : 1
    const packed = posed || count * slack < COLUMN_COUNT || last - first > count * COLUMN_SPREAD * slack
    const crowded = count > (layout?.crowded ? CROWD / 2 : CROWD)
    if (layout?.packed === packed && layout.crowded === crowded) {
      const { base, capacity } = layout
      if (packed ? count <= capacity : first >= base && last < base + capacity && first - base < COLUMN_COUNT + count)
        return layout
    }
    const base = packed ? 0 : first - (first % COLUMN_COUNT)
    const capacity = packed
      ? Math.max(64, count * 2)
      : Math.min(Math.ceil((last + 1 - base) * 1.5), this.instances.slots.length - base)
    return this.build({ packed, crowded, base, capacity })
  }

  private build(layout: Layout): Layout {
    const source = this.recipe.geometry(layout.crowded)
    const geometry = new InstancedBufferGeometry().setIndex(source.index)
    for (const [name, attribute] of Object.entries(source.attributes)) geometry.setAttribute(name, attribute)
    this.buffers = layout.packed ? this.bindRecords(geometry, layout) : this.bindColumns(geometry, layout)
    for (const buffer of this.buffers) buffer.setUsage(DynamicDrawUsage)
    this.mesh.geometry.dispose()
    this.mesh.geometry = geometry
    if (this.layout?.packed !== layout.packed) {
      const form = { packed: layout.packed, sprite: this.recipe.sprite }
      this.disposeMaterials()
      this.mesh.material = instanced(this.recipe.material(), form, this.uniforms)
      this.mesh.customDepthMaterial = instanced(new MeshDepthMaterial(), form, this.uniforms)
      this.mesh.customDistanceMaterial = instanced(new MeshDistanceMaterial(), form, this.uniforms)
    }
    this.layout = layout
    return layout
  }

  private bindColumns(geometry: InstancedBufferGeometry, { base, capacity }: Layout): BufferAttribute[] {
    const { positions, slots, kit } = this.instances
    const { size, color } = kit.world.store(Look)
    return [...positions.current, ...positions.previous, size, color, slots].map((column, index) => {
      const attribute = new InstancedBufferAttribute(column.subarray(base, base + capacity), 1)
      geometry.setAttribute(SINGLES[index] ?? 'lookSlot', attribute)
      return attribute
    })
  }

  private bindRecords(geometry: InstancedBufferGeometry, { capacity }: Layout): InterleavedBuffer[] {
    this.records = this.instances.kit.memory.atLeast(this.records, capacity * Instance.floats, 'instances to draw')
    const buffer = new InstancedInterleavedBuffer(this.records.subarray(0, capacity * Instance.floats), Instance.floats)
    const bind = (name: string, floats: number, offset: number): void => {
      geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, floats, offset))
    }
    for (const [axis, letter] of ['X', 'Y', 'Z'].entries()) {
      bind(`now${letter}`, 1, Instance.position + axis)
      bind(`before${letter}`, 1, Instance.previousPosition + axis)
    }
    bind('lookSize', 1, Instance.size)
    bind('lookColor', 1, Instance.color)
    bind('turnNow', 4, Instance.rotation)
    bind('turnBefore', 4, Instance.previousRotation)
    bind('stretch', 3, Instance.scale)
    return [buffer]
  }

  private disposeMaterials(): void {
    const { material, customDepthMaterial, customDistanceMaterial } = this.mesh
    for (const each of [material, customDepthMaterial, customDistanceMaterial]) each?.dispose()
  }
}
