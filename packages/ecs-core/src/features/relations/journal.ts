import { type Entity, type EntityRef, ID_SPAN } from '../../api/definition.ts'
import type { Bitsets } from '../../memory/member-set.ts'

/** The pairs that have come and gone in the running system, whose queries must still see those that it began with. */
export class Journal {
  /** Counts changes. */
  private version = 1
  private versionAtStart = 0
  private epoch = 0
  /** Triples of the target's ref, the source (negative if the pair went), and the end of that target's last entry. */
  private readonly entries: number[] = []
  private length = 0
  /** By target: where its last entry ends, if that entry is still there and has this target. */
  private readonly ends: Uint32Array
  private readonly bitsets: Bitsets

  constructor(bitsets: Bitsets) {
    this.bitsets = bitsets
    this.ends = new Uint32Array(bitsets.rows)
  }

  /** Whether queries see something other than the present. */
  get isFrozen(): boolean {
    return this.bitsets.inSystem && this.epoch === this.bitsets.epoch
  }

  /** A number that grows whenever what queries see changes. */
  get seenVersion(): number {
    return this.isFrozen ? this.versionAtStart : this.version
  }

  note(source: Entity, ref: EntityRef, came: boolean): void {
    const { bitsets, entries } = this
    this.version++
    if (!bitsets.inSystem) return
    if (this.epoch !== bitsets.epoch) {
      this.epoch = bitsets.epoch
      this.versionAtStart = this.version - 1
      this.length = 0
    }
    const target = ref & (ID_SPAN - 1)
    const previous = this.endOf(target)
    entries[this.length++] = ref
    entries[this.length++] = came ? source : -source
    entries[this.length++] = previous
    this.ends[target] = this.length
  }

  /** Tells queries that anything may have changed. */
  renew(): void {
    this.version++
  }

  /** The ref that an id had when it last gained or lost a source in the running system, or 0. */
  lastRef(target: Entity): EntityRef {
    const end = this.endOf(target)
    return end === 0 ? 0 : this.entries[end - 3]
  }

  /** A target's sources as the running system began, given those that it has now. */
  rewind(ref: EntityRef, sources: Entity[]): Entity[] {
    const { entries } = this
    let end = this.endOf(ref & (ID_SPAN - 1))
    if (end === 0) return sources
    const had = new Map<Entity, boolean>()
    for (; end !== 0; end = entries[end - 1]) {
      if (entries[end - 3] === ref) had.set(Math.abs(entries[end - 2]), entries[end - 2] < 0)
    }
    const earlier = sources.filter((source) => !had.has(source))
    for (const [source, wasThere] of had) if (wasThere) earlier.push(source)
    return earlier
  }

  private endOf(target: Entity): number {
    const end = this.ends[target]
    return this.isFrozen && end > 0 && end <= this.length && (this.entries[end - 3] & (ID_SPAN - 1)) === target
      ? end
      : 0
  }
}
