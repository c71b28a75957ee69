import type { Entity } from '../../api/definition.ts'
import { grown } from '../../base/containers.ts'

// The words of a link.
const SOURCE = 0
const SLOT = 1
const NEXT = 2
const PREVIOUS = 3
const LINK_WORDS = 4

/** Who points at each target of one relation: a chain of links, one for each pair. It is derived, and so is its order. */
export class Links {
  /** By target. */
  readonly counts: Uint32Array
  private readonly firsts: Uint32Array
  /** A link is the index of its first word, and 0 is none. */
  private words = new Uint32Array(64 * LINK_WORDS)
  private used = LINK_WORDS
  private unused = 0

  constructor(rows: number) {
    this.counts = new Uint32Array(rows)
    this.firsts = new Uint32Array(rows)
  }

  first(target: Entity): number {
    return this.firsts[target]
  }

  next(link: number): number {
    return this.words[link + NEXT]
  }

  source(link: number): Entity {
    return this.words[link + SOURCE]
  }

  /** The pair's place among those of its source. */
  slot(link: number): number {
    return this.words[link + SLOT]
  }

  move(link: number, slot: number): void {
    this.words[link + SLOT] = slot
  }

  add(target: Entity, source: Entity, slot: number): number {
    const link = this.take()
    const { words, firsts } = this
    words[link + SOURCE] = source
    words[link + SLOT] = slot
    words[link + NEXT] = firsts[target]
    words[link + PREVIOUS] = 0
    words[firsts[target] + PREVIOUS] = link
    firsts[target] = link
    this.counts[target]++
    return link
  }

  remove(target: Entity, link: number): void {
    const { words } = this
    const next = words[link + NEXT]
    const previous = words[link + PREVIOUS]
    if (previous === 0) this.firsts[target] = next
    else words[previous + NEXT] = next
    words[next + PREVIOUS] = previous
    words[link + NEXT] = this.unused
    this.unused = link
    this.counts[target]--
  }

  /** Empties the chains of the ids below `end`, which must be all that have any. */
  clear(end: Entity): void {
    this.counts.fill(0, 0, end)
    this.firsts.fill(0, 0, end)
    this.used = LINK_WORDS
    this.unused = 0
  }

  private take(): number {
    const link = this.unused
    if (link !== 0) {
      this.unused = this.words[link + NEXT]
      return link
    }
    if (this.used === this.words.length) this.words = grown(this.words, 2 * this.used)
    this.used += LINK_WORDS
    return this.used - LINK_WORDS
  }
}
