import { type Field, u8, u32 } from '@murmura/ecs-core'
import type { Layer } from '../node.ts'
import { modifierLayers } from '../nodes/modifiers.ts'
import type { Placement } from './placement.ts'

/** A layer with the names of its columns. */
export interface PlacedLayer {
  readonly layer: Layer
  readonly state: string
  readonly bytes: readonly string[]
  readonly words: readonly string[]
  readonly kept: readonly string[]
}

/** How many columns of each sort are in use by the nodes that may be running at the same time. */
type InUse = Record<'state' | 'byte' | 'word', number>

/**
 * Gives every node its columns, and adds them to `fields`. What lasts only for a run is laid out like a call stack:
 * branches that cannot run together use the same columns, so the size follows the tree's depth and not its node count.
 * Returns each placement's layers, innermost first.
 */
export function layOut(root: Placement, fields: Record<string, Field>): PlacedLayer[][] {
  const layersOf: PlacedLayer[][] = []
  let keptCount = 0

  function column(name: string, field: Field): string {
    fields[name] = field
    return name
  }

  function placeLayer(layer: Layer, inUse: InUse): PlacedLayer {
    const take = (sort: keyof InUse, length = 0): string[] =>
      Array.from({ length }, () => column(`${sort}${inUse[sort]++}`, sort === 'word' ? u32() : u8()))
    const kept = Array.from({ length: layer.kept ?? 0 }, () => column(`kept${keptCount++}`, u32()))
    for (const name of layer.shared ?? []) kept.push(column(`shared.${name}`, u32()))
    return {
      layer,
      state: take('state', 1)[0],
      bytes: take('byte', layer.bytes),
      words: take('word', layer.words),
      kept,
    }
  }

  function visit(placement: Placement, above: InUse): InUse {
    const { node, spec, children } = placement
    const own = { ...above }
    layersOf[placement.index] = [spec, ...modifierLayers(node)].map((layer) => placeLayer(layer, own))
    let most = own
    for (const child of children) {
      const { state, byte, word } = visit(child, spec.concurrent ? most : own)
      most = { state: Math.max(state, most.state), byte: Math.max(byte, most.byte), word: Math.max(word, most.word) }
    }
    return most
  }

  visit(root, { state: 0, byte: 0, word: 0 })
  return layersOf
}
