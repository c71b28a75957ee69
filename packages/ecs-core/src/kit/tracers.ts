import type { Entity } from '../api/definition.ts'
import type { DiagramEvent, Tracer } from '../api/diagram.ts'

/** The tracers of one behaviour in one world. A pass asks `any` first, which is all that an unwatched one costs. @internal */
export class Tracers {
  any = false
  all: readonly Tracer[] = []

  /** Returns the function that takes it out again. */
  add(tracer: Tracer): () => void {
    this.all = [...this.all, tracer]
    this.any = true
    return () => {
      this.all = this.all.filter((each) => each !== tracer)
      this.any = this.all.length > 0
    }
  }

  tell(entity: Entity, index: number, event: DiagramEvent): void {
    for (const tracer of this.all) if ((tracer.only ?? entity) === entity) tracer.event(entity, index, event)
  }

  /** The same for the entities of one word of a bitset. */
  tellBlock(word: number, block: number, index: number, event: DiagramEvent): void {
    for (const tracer of this.all) {
      const { only } = tracer
      const wanted = only === undefined ? block : only >>> 5 === word ? block & (1 << only) : 0
      for (let rest = wanted; rest !== 0; rest &= rest - 1)
        tracer.event((word << 5) + 31 - Math.clz32(rest & -rest), index, event)
    }
  }
}
