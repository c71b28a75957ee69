import type { Diagram } from '@murmura/ecs-core'
import { checkOptions } from '@murmura/ecs-core/base'
import type { FileSource } from '@murmura/formats/files'
import { optionalSocket } from '../authoring/sockets.ts'
import type { AnyNodeType } from '../authoring/spec.ts'
import { diagramOf } from '../diagram.ts'
import { type Entry, fromOf, type ParseGraphOptions, rehearse } from './read.ts'

/** A type that looks like one of the user's, as far as a file shows it. It is never run. */
function likeness(type: string, entries: readonly Entry[]): AnyNodeType {
  const uses = entries.filter((entry) => entry?.type === type)
  const given = uses.flatMap(({ id, type, ...rest }) => Object.entries(rest))
  const linked = new Set(given.flatMap(([key, value]) => (fromOf(value) === undefined ? [] : key)))
  const outputs = entries
    .flatMap((entry) => Object.values(entry ?? {}).map((value) => String(fromOf(value)).split('.')))
    .flatMap(([id, output]) => (output && uses.some((use) => use.id === id) ? output : []))
  const each = <Value>(keys: string[], value: Value): Record<string, Value> =>
    Object.fromEntries(keys.map((key) => [key, value]))
  const settings = given.flatMap(([key]) => (linked.has(key) ? [] : key))
  return {
    type,
    spec: {
      kind: 'parameter',
      inputs: each([...linked], optionalSocket('any')),
      outputs: each(['out', ...outputs], 'any'),
      settings: each(settings, { required: false, check: (_: string, value: unknown) => value }),
      setup: () => () => {},
    },
  }
}

/** Reads a graph file as a diagram for `showDiagrams`. It needs none of the definitions or node types that it names. */
export function parseGraphDiagram(
  source: FileSource,
  options: Pick<ParseGraphOptions, 'file' | 'nodeTypes'> = {},
): Diagram {
  checkOptions('parseGraphDiagram', options, ['file', 'nodeTypes'])
  const guessed = new Set<string | undefined>()
  const { plan } = rehearse(source, options, (type, entries) => {
    guessed.add(type)
    return likeness(type, entries)
  })
  const diagram = diagramOf(plan)
  return { ...diagram, nodes: diagram.nodes.map((node) => ({ ...node, foreign: guessed.has(node.type) })) }
}
