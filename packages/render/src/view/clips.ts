import { Animated } from '@murmura/animation'
import { Playhead } from '@murmura/animation/internal'
import { show, suggest } from '@murmura/ecs-core/base'
import type { Kit } from '@murmura/ecs-core/kit'
import { Clip, ClipTable, Playheads } from '../generated/records.generated.ts'

/** The frames that a clip runs through. */
export interface Span {
  readonly first: number
  readonly span: number
  readonly seconds: number
}

/** Where kernels find which clips entities play. In a world without the plugin, nobody plays any. */
export function playheadsOf(kit: Kit): Playheads {
  const { memory, world } = kit
  const table = new Playheads(memory)
  if (!kit.hasPlugin('animation')) {
    const nobody = kit.bitset('entities that play clips')
    return table.update({ members: nobody, animated: nobody })
  }
  const [members, animated] = [Playhead, Animated].map((component) => kit.members(component).bits)
  return table.write({ ...world.store(Animated), ...world.store(Playhead), members, animated })
}

/** The clips of one shape, for kernels to look up. */
export class Clips {
  private readonly table: ClipTable
  private readonly warned = new Set<string>()
  private readonly kit: Kit
  private readonly shape: string
  private readonly names: readonly string[]

  constructor(kit: Kit, shape: string, spans: ReadonlyMap<string, Span>) {
    const { memory, world } = kit
    this.kit = kit
    this.shape = shape
    this.names = [...spans.keys()]
    const codes = this.names.map((name) => world.intern(name))
    const indices = memory.allocate(Uint16Array, Math.max(0, ...codes) + 1, 'the clips of a shape')
    const clips = new Clip(memory).reserve(spans.size + 1)
    this.table = new ClipTable(memory).write({ indices, codes: indices.length, clips: clips.address })
    for (const [index, { first, span, seconds }] of [...spans.values()].entries()) {
      indices[codes[index]] = index + 1
      clips.at(index + 1).write({ first, span, passesPerSecond: seconds > 0 ? 1 / seconds : 0, isKnown: 1 })
    }
  }

  get address(): number {
    return this.table.address
  }

  /** Call after a kernel has used them. A shape without any clips is not expected to have one. */
  warnOfMissing(): void {
    const { table, names } = this
    if (table.missing === 0) return
    const name = this.kit.world.text(table.missing)
    table.missing = 0
    if (names.length === 0 || this.warned.has(name)) return
    this.warned.add(name)
    console.warn(`murmura: the shape ${show(this.shape)} has no clip ${show(name)}. ${suggest(name, names)}`)
  }
}
