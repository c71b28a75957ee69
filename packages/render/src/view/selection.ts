import { Sprite } from '@murmura/ecs-core'
import { type Camera, Frustum, Matrix4, type Object3D, Vector3 } from 'three'
import cullingKernel, {
  CullTable,
  type Exports,
  MAX_FURTHER_LEVELS,
  Sight,
  SortTable,
} from '../generated/culling.generated.ts'
import type { Census, Instances } from './instances.ts'

const PURPOSE = 'the entities in view'
const SAMPLES = 128
const GOLDEN_RATIO = 0.618033988749895
const frustum = new Frustum()
const modelView = new Matrix4()
const matrix = new Matrix4()
const vector = new Vector3()

/** What decides whether, and at which level, an entity of some shape is drawn. */
export interface Range {
  /** It lies within this many times its size of its position, plus `margin`. */
  readonly reach: number
  readonly margin: number
  /** Where its further levels begin. */
  readonly distances: readonly number[]
  readonly maxDistance: number
}

/** A list of entities to draw, which one batch after another fills, culls and sorts. */
export class Selection {
  count = 0
  /** After `cull`: how many entities have each key, which is twice their level, plus 1 if they are mirrored. */
  readonly counts: Uint32Array
  /** Whether there is a camera to cull by. */
  culls = false
  private ids: Uint32Array
  private zoom = 1
  private readonly instances: Instances
  private readonly kernel: Exports
  private readonly sight: Float32Array
  private readonly levels: Float32Array
  private readonly cullTable: CullTable
  private readonly sortTable: SortTable

  constructor(instances: Instances) {
    const { memory } = instances.kit
    this.instances = instances
    this.kernel = memory.kernel(cullingKernel)
    this.counts = memory.allocate(Uint32Array, 2 * (MAX_FURTHER_LEVELS + 1), PURPOSE)
    this.sight = memory.allocate(Float32Array, Sight.floats, PURPOSE)
    this.levels = memory.allocate(Float32Array, MAX_FURTHER_LEVELS, PURPOSE)
    this.ids = memory.allocate(Uint32Array, 0, PURPOSE)
    const { sight, levels, counts } = this
    this.cullTable = new CullTable(memory).update({ poses: instances.poses.address, sight, levels, counts })
    this.sortTable = new SortTable(memory).update({ starts: memory.allocate(Uint32Array, 256, PURPOSE) })
  }

  /** Where kernels find the list. */
  get address(): number {
    return this.ids.byteOffset
  }

  /** Looks at what `root` holds through a camera. Without `culls`, the camera only says what is in front of what. */
  look(root: Object3D, camera: Camera | undefined, culls: boolean): void {
    const { sight } = this
    this.culls = culls
    sight.fill(0)
    for (let plane = 0; plane < 8; plane++) this.setPlane(plane, vector.set(0, 0, 0), 1)
    sight[Sight.forward + 2] = -1
    if (camera === undefined) return
    root.updateWorldMatrix(true, false)
    camera.updateWorldMatrix(true, false)
    modelView.multiplyMatrices(camera.matrixWorldInverse, root.matrixWorld)
    vector.setFromMatrixPosition(matrix.copy(modelView).invert()).toArray(sight, Sight.eye)
    vector.setFromMatrixColumn(matrix.copy(modelView).transpose(), 2).negate().toArray(sight, Sight.forward)
    if (!culls) return
    this.zoom = 'zoom' in camera ? Number(camera.zoom) : 1
    matrix.multiplyMatrices(camera.projectionMatrix, modelView)
    frustum.setFromProjectionMatrix(matrix, camera.coordinateSystem, camera.reversedDepth)
    frustum.planes.forEach(({ normal, constant }, plane) => {
      // A far plane may be at infinity.
      if (Number.isFinite(constant)) this.setPlane(plane, normal, constant)
    })
  }

  /** Empties the list, and makes room for this many. */
  clear(room: number): void {
    this.count = 0
    if (room <= this.ids.length) return
    const { memory } = this.instances.kit
    this.ids = memory.atLeast(this.ids, room, PURPOSE)
    const [keys, spareKeys, spareIds] = [0, 1, 2].map(() => memory.allocate(Uint32Array, this.ids.length, PURPOSE))
    this.cullTable.keys = keys
    this.sortTable.update({ keys, spareKeys, spareIds })
  }

  /** Adds those of a slot's entities that are in view. */
  addSlot(slot: number, census: Census, range: Range): void {
    const end = this.address + this.count * 4
    this.instances.list(slot, census, end)
    this.add(end, census.count, range)
  }

  /** Adds those of some ids in the world's memory that are in view. */
  add(ids: number, count: number, { reach, margin, distances, maxDistance }: Range): void {
    const { cullTable, levels } = this
    const zoom = this.culls ? this.zoom : Infinity
    for (let level = 0; level < levels.length; level++) levels[level] = ((distances[level] ?? Infinity) * zoom) ** 2
    cullTable.reach = reach
    cullTable.margin = margin
    cullTable.maxDistanceSquared = (maxDistance * zoom) ** 2
    this.counts.fill(0)
    this.count += this.kernel.cull(ids, count, cullTable.address, this.address + this.count * 4)
  }

  /** About what share of a slot's entities are in view. It empties the list. */
  shareInView(slot: number, { first, last }: Census, range: Range): number {
    if (!this.culls) return 1
    this.clear(SAMPLES)
    let sampled = 0
    for (let sample = 0; sample < SAMPLES; sample++) {
      const id = first + Math.floor(((sample * GOLDEN_RATIO) % 1) * (last + 1 - first))
      if (this.instances.slots[id] === slot) this.ids[sampled++] = id
    }
    this.add(this.address, sampled, range)
    return this.count / sampled
  }

  /** Sorts by the keys of the last `add`, which must have been the only one. */
  sortByKey(): void {
    this.kernel.sort(this.address, this.count, this.sortTable.address)
  }

  /** Sorts a part of the list from far to near. */
  sortByDepth(start: number, count: number): void {
    const { kernel, sortTable } = this
    const ids = this.address + start * 4
    kernel.keysByDepth(ids, count, this.instances.poses.address, this.sight.byteOffset, sortTable.keys)
    kernel.sort(ids, count, sortTable.address)
  }

  sortByLayer(): void {
    const { kernel, sortTable, address, count } = this
    const { kit } = this.instances
    const { layer } = kit.world.store(Sprite)
    kernel.keysByLayer(address, count, kit.members(Sprite).bits.byteOffset, layer.byteOffset, sortTable.keys)
    kernel.sort(address, count, sortTable.address)
  }

  private setPlane(plane: number, { x, y, z }: Vector3, constant: number): void {
    const { sight } = this
    const at = Sight.planes + (plane >> 2) * 16 + (plane & 3)
    sight[at] = x
    sight[at + 4] = y
    sight[at + 8] = z
    sight[at + 12] = constant
  }
}
