import type { Link } from './authoring/sockets.ts'
import { type GraphNode, linksOf, OWNER, type Source } from './authoring/spec.ts'
import { sameValue } from './values/value.ts'

/** A link between two nodes, by their places in the graph. */
export interface Wiring {
  readonly from: number
  readonly to: number
  readonly link: Link
  readonly input: string
}

/** The settings of a node that differ from their defaults, in their written form. */
export function writtenSettings({ spec, settings }: GraphNode): [string, unknown][] {
  return Object.entries(settings)
    .filter(([name, value]) => value !== spec.settings[name].initial)
    .map(([name, value]) => [name, spec.settings[name].write?.(value) ?? value])
}

/** The same as people read them. */
export function settingTexts(node: GraphNode): string[] {
  const textOf = (written: unknown): string => {
    if (typeof written !== 'object' || written === null) return String(written)
    return Object.values(written)
      .map(textOf)
      .join(Array.isArray(written) ? ' ' : '.')
  }
  return writtenSettings(node).map(([name, value]) => `${name}: ${textOf(value)}`)
}

/** The inputs of a node that are linked, required, or differ from their defaults. */
export function givenInputs({ spec, sources }: GraphNode): [string, Source][] {
  return Object.entries(sources).filter(
    ([name, source]) =>
      'link' in source || spec.inputs[name].required || !sameValue(source.constant, spec.inputs[name].initial),
  )
}

/** A graph's links, without those from the owner. */
export function wiresOf(nodes: readonly GraphNode[]): Wiring[] {
  const indices = new Map(nodes.map(({ id }, index) => [id, index]))
  return nodes.flatMap((node, to) =>
    linksOf(node).flatMap(([input, link]) =>
      link.node === OWNER ? [] : { from: indices.get(link.node) as number, to, link, input },
    ),
  )
}
