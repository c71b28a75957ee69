// The records of kernels/records.ts, with the same fields in the same order.
import type { Memory } from '@murmura/ecs-core/internal'

/** The names of a record's 32-bit fields in order, and which of them are floats. */
export interface Layout<Name extends string> {
  readonly slots: Readonly<Record<Name, number>>
  readonly isFloat: readonly boolean[]
}

/** Values for some fields of a record. An array stands for its address. */
export type RecordValues<Name extends string> = { readonly [Field in Name]?: number | ArrayBufferView }

type Group<Name extends string> = { readonly words: readonly Name[] } | { readonly floats: readonly Name[] }

function layout<const Name extends string>(...groups: Group<Name>[]): Layout<Name> {
  const fields = groups.flatMap((group) =>
    ('words' in group ? group.words : group.floats).map((name) => ({ name, isFloat: 'floats' in group })),
  )
  const slots = Object.fromEntries(fields.map(({ name }, slot) => [name, slot])) as Record<Name, number>
  return { slots, isFloat: fields.map(({ isFloat }) => isFloat) }
}

export const STEP = layout(
  { words: ['x', 'y', 'z', 'velocityX', 'velocityZ', 'radius', 'speed', 'priority', 'model'] },
  { words: ['aim', 'aimX', 'aimZ', 'within', 'route', 'fleeX', 'fleeZ', 'headingX', 'headingZ'] },
  { words: ['lastX', 'lastZ', 'anchorX', 'anchorZ', 'stalled', 'heldUp', 'remainderX', 'remainderZ'] },
  { words: ['state', 'stage', 'orderX', 'orderY', 'orderZ', 'orderWithin', 'orderTarget'] },
  { words: ['goalX', 'goalY', 'goalZ', 'goalWithin', 'goalTarget', 'goalRoute', 'delay', 'status', 'hasOrder'] },
  { words: ['rotationX', 'rotationY', 'rotationZ', 'rotationW', 'hasRotation'] },
  { words: ['ids', 'bodies', 'extents', 'slots', 'outcomes', 'nearGoal'] },
  { words: ['order', 'sortedBodies', 'sortedX', 'sortedY', 'sortedZ', 'moves'] },
  { words: ['cellStarts', 'definitions', 'walls', 'triangles', 'packings'] },
  { words: ['scratch', 'scratchBytes', 'candidateBytes', 'count', 'seed', 'anyOrders', 'anyOver'] },
  { floats: ['dt', 'stuckAfter', 'wallInset', 'wrapMinX', 'wrapMinZ', 'wrapSizeX', 'wrapSizeZ'] },
  { floats: ['wallReach', 'columnsPerMetre', 'rowsPerMetre'] },
  { words: ['stride', 'firstCell', 'cellMask', 'isOneFlock'] },
)

export const MODEL = layout(
  { words: ['kind', 'neighbors'] },
  { floats: ['range', 'slowingRadius', 'maxSpeed', 'wallRange', 'wallHorizon', 'horizon', 'keepRight', 'insistence'] },
  { floats: ['timeGap', 'repulsion', 'repulsionRange', 'wallRepulsion', 'wallRepulsionRange'] },
  { floats: ['anticipation', 'turningTime', 'crowding', 'crowdingRange', 'sideRoom', 'maxForce', 'mass'] },
  { words: ['prioritised'] },
  { floats: ['avoidWalls', 'separation', 'flee', 'seek', 'alignment', 'cohesion'] },
  { floats: ['wander', 'wanderRadius', 'wanderDistance', 'wanderDrift'] },
)

export const CELL_LISTS = layout(
  { floats: ['minX', 'minZ', 'cellsPerMetre'] },
  { words: ['columns', 'rows', 'starts', 'items'] },
)

export const WALL = layout({ floats: ['fromX', 'fromZ', 'toX', 'toZ', 'minY', 'maxY'] })

export const TRIANGLE = layout({
  floats: ['x', 'y', 'z', 'firstPerX', 'firstPerZ', 'secondPerX', 'secondPerZ', 'firstRise', 'secondRise'],
})

export const FIELD = layout(
  { floats: ['leastRadius', 'mostRadius'] },
  { words: ['next'] },
  { floats: ['minX', 'minZ', 'cellSize', 'linkRange', 'sight'] },
  { words: ['columns', 'rows', 'nodes', 'posts', 'postCount', 'obstacles', 'costs', 'marks', 'heap', 'spare'] },
)

/** The names of a layout's fields. */
export type FieldOf<L> = L extends Layout<infer Name> ? Name : never

/** Records of one layout, side by side in a world's memory. */
export class Records<Name extends string> {
  private readonly memory: Memory
  private readonly layout: Layout<Name>
  private words: Uint32Array
  private floats: Float32Array

  constructor(memory: Memory, layout: Layout<Name>) {
    this.memory = memory
    this.layout = layout
    this.words = memory.allocate(Uint32Array, layout.isFloat.length, 'crowd records')
    this.floats = new Float32Array(this.words.buffer, this.words.byteOffset, this.words.length)
  }

  /** Makes room for `count` records. If they have to move, their values are lost. */
  reserve(count: number): void {
    this.words = this.memory.atLeast(this.words, count * this.layout.isFloat.length, 'crowd records')
    this.floats = new Float32Array(this.words.buffer, this.words.byteOffset, this.words.length)
  }

  address(index = 0): number {
    return this.words.byteOffset + index * this.layout.isFloat.length * 4
  }

  /** Sets fields of a record. Keys that the layout lacks are passed over. */
  write(values: RecordValues<Name>, index = 0): this {
    const { slots, isFloat } = this.layout
    for (const name in values) {
      const value = values[name as Name] as number | ArrayBufferView
      const slot = slots[name as Name]
      if (slot === undefined) continue
      const target = isFloat[slot] ? this.floats : this.words
      target[index * isFloat.length + slot] = typeof value === 'number' ? value : value.byteOffset
    }
    return this
  }

  /** A float field of the first record. */
  float(name: Name): number {
    return this.floats[this.layout.slots[name]]
  }
}
