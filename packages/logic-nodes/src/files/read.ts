import { type Definition, MurmuraError } from '@murmura/ecs-core'
import { checkOptions, isPlainObject, messageOf, show, suggest, within } from '@murmura/ecs-core/base'
import { type FileSource, type JsonDocument, type JsonPath, readJson } from '@murmura/formats/files'
import { Draft, MAX_NODES } from '../authoring/draft.ts'
import { type Plan, planOf } from '../authoring/plan.ts'
import type { Lookup, SocketOutput } from '../authoring/sockets.ts'
import { type AnyNodeType, OWNER } from '../authoring/spec.ts'
import { type Graph, graphOf } from '../graph.ts'
import * as builtIn from '../nodes/index.ts'
import { readConstant } from './constants.ts'

/** Options of `parseGraph`. */
export interface ParseGraphOptions {
  /** The name that errors give the file. */
  readonly file?: string
  /** The properties, components, prefabs, clips, graphs, input actions and so on that the file names. */
  readonly definitions?: readonly Definition[]
  /** Your own node types. */
  readonly nodeTypes?: readonly AnyNodeType[]
  /** The functions of `call` nodes, by name. */
  readonly functions?: Readonly<Record<string, (...parameters: never[]) => unknown>>
}

/** A node as a file has it. */
export type Entry = Readonly<Record<string, unknown>> & { readonly id: string; readonly type: string }

/** Makes up a node type that is neither built in nor given. */
type Guess = (type: string, entries: readonly Entry[]) => AnyNodeType

const LIMITS = { maxBytes: 4 * 1024 * 1024, maxDepth: 64 }

/** What a link is from, if that is what was written. */
export function fromOf(written: unknown): unknown {
  return isPlainObject(written) ? written.from : undefined
}

/** Reads the nodes of a file into a draft, each after those that it is linked to and otherwise in written order. */
class GraphReader {
  readonly name: string
  readonly draft: Draft
  private readonly document: JsonDocument
  private readonly entries: readonly Entry[]
  private readonly types: Map<string, AnyNodeType>
  private readonly lookup: Lookup
  private readonly indices = new Map<string, number>()
  private readonly built = new Map<string, SocketOutput & Record<string, SocketOutput>>()

  constructor(source: FileSource, { file, nodeTypes = [] }: ParseGraphOptions, lookup: Lookup, guess?: Guess) {
    this.document = readJson(source, { file, ...LIMITS })
    this.lookup = lookup
    this.types = new Map([...Object.values(builtIn), ...nodeTypes].map((type) => [type.type, type as AnyNodeType]))
    const root = this.document.value
    if (!isPlainObject(root))
      throw this.error([], `a graph file is { "graph": name, "nodes": [...] }, but got ${show(root)}.`)
    const keys = ['graph', 'nodes', '$schema']
    const stray = Object.keys(root).find((key) => !keys.includes(key))
    if (stray !== undefined) throw this.error([stray], `there is no key ${show(stray)}. ${suggest(stray, keys)}`)
    const { graph, nodes } = root
    if (typeof graph !== 'string' || graph === '')
      throw this.error(['graph'], `"graph" must be a name, but got ${show(graph)}.`)
    if (!Array.isArray(nodes) || nodes.length > MAX_NODES) {
      throw this.error(['nodes'], `"nodes" must be an array of at most ${MAX_NODES}, but got ${show(nodes)}.`)
    }
    this.name = graph
    this.draft = new Draft(graph)
    for (const type of nodes.map((entry) => entry?.type))
      if (guess && typeof type === 'string' && !this.types.has(type)) this.types.set(type, guess(type, nodes))
    this.entries = nodes.map((entry, index) => this.register(entry, index))
    for (const { id } of this.entries) this.build(id)
  }

  private register(entry: unknown, index: number): Entry {
    const path = ['nodes', index]
    if (!isPlainObject(entry) || typeof entry.id !== 'string' || typeof entry.type !== 'string') {
      throw this.error(path, `node ${index + 1} must be an object whose "id" and "type" are text.`)
    }
    const { id, type } = entry
    if (this.indices.has(id) || id === OWNER) throw this.error(path, `the id ${show(id)} is taken. Rename this node.`)
    if (!this.types.has(type)) {
      throw this.error(
        [...path, 'type'],
        `node ${show(id)} has the unknown type ${show(type)}. ${suggest(type, this.types.keys())}`,
      )
    }
    this.indices.set(id, index)
    return entry as Entry
  }

  /** Walks with a stack of its own, since a chain of links can be as long as the file. */
  private build(first: string): void {
    const trail = [first]
    while (!this.built.has(first)) {
      const index = this.indices.get(trail[trail.length - 1]) as number
      const needed = Object.values(this.entries[index])
        .map(fromOf)
        .map((from) => (typeof from === 'string' ? from.split('.')[0] : OWNER))
        .find((id) => this.indices.has(id) && !this.built.has(id))
      if (needed === undefined) this.built.set(trail.pop() as string, this.add(index))
      else if (!trail.includes(needed)) trail.push(needed)
      else {
        const cycle = [...trail.slice(trail.indexOf(needed)), needed].map(show).join(', which reads ')
        throw this.error(
          ['nodes', index],
          `there is a cycle: node ${cycle}. Pass the value through a property or a global.`,
        )
      }
    }
  }

  private add(index: number): SocketOutput & Record<string, SocketOutput> {
    const { type: typeName, ...written } = this.entries[index]
    const type = this.types.get(typeName) as AnyNodeType
    const options = Object.entries(written).map(([key, value]) => {
      try {
        if (Object.hasOwn(type.spec.settings, key))
          return [key, type.spec.settings[key].read?.('it', value, this.lookup) ?? value]
        return [key, fromOf(value) === undefined ? readConstant(value) : this.outputAt(value)]
      } catch (error) {
        throw this.error(['nodes', index, key], `node ${show(written.id)}, ${show(key)}: ${messageOf(error)}`)
      }
    })
    try {
      return this.draft.add(type, Object.fromEntries(options))
    } catch (error) {
      throw this.error(['nodes', index], messageOf(error))
    }
  }

  private outputAt(link: unknown): SocketOutput {
    checkOptions('a link', link, ['from'])
    const from = fromOf(link)
    if (from === OWNER) return this.draft.owner
    if (typeof from !== 'string') throw new MurmuraError(`"from" is "node" or "node.output", but got ${show(from)}.`)
    const [id, ...rest] = from.split('.')
    const node = this.built.get(id)
    if (node === undefined)
      throw new MurmuraError(`there is no node ${show(id)}. ${suggest(id, [OWNER, ...this.indices.keys()])}`)
    const output = rest.join('.')
    if (rest.length === 0 || Object.hasOwn(node, output)) return rest.length === 0 ? node : node[output]
    throw new MurmuraError(`node ${show(id)} has no output ${show(output)}. ${suggest(output, Object.keys(node))}`)
  }

  private error(path: JsonPath, problem: string): MurmuraError {
    return new MurmuraError(`${this.document.placeOf(path)}: ${problem}`)
  }
}

/** Reads a graph file, as `toJson` writes it. The nodes may come in any order. */
export function parseGraph(source: FileSource, options: ParseGraphOptions = {}): Graph {
  checkOptions('parseGraph', options, ['file', 'definitions', 'nodeTypes', 'functions'])
  const { definitions = [], functions = {} } = options
  const { name, draft } = new GraphReader(source, options, (kind, wanted) => {
    const fitting = definitions.filter((each) => each.kind === kind || (kind === 'component' && 'fields' in each))
    const known = new Map<string, unknown>(
      kind === 'function' ? Object.entries(functions) : fitting.map((each) => [each.name, each]),
    )
    if (known.has(wanted)) return known.get(wanted)
    const option = kind === 'function' ? 'functions' : 'definitions'
    throw new MurmuraError(
      `the ${kind} ${show(wanted)} is not among the "${option}" given to parseGraph. ${suggest(wanted, known.keys())}`,
    )
  })
  return graphOf(name, draft.nodes)
}

/** What a graph file holds. */
export interface GraphSummary {
  readonly name: string
  readonly nodes: number
  /** What `parseGraph` must be given, such as `prefab "Arrow"`. */
  readonly needs: readonly string[]
}

/** Reads a graph file without the definitions that it names. Their stand-ins have a kind, a name and no more. */
export function rehearse(
  source: FileSource,
  options: ParseGraphOptions,
  guess?: Guess,
): { plan: Plan; needs: string[] } {
  const needs = new Set<string>()
  const standIn: Lookup = (kind, wanted) => {
    needs.add(`${kind} ${show(wanted)}`)
    if (kind !== 'function') return { kind, name: wanted, isStandIn: true }
    return Object.defineProperty((): null => null, 'name', { value: wanted })
  }
  const { name, draft } = new GraphReader(source, options, standIn, guess)
  return { plan: within(options.file ?? '<input>', () => planOf(name, draft.nodes)), needs: [...needs] }
}

/** Checks a graph file without the definitions that it names. */
export function checkGraph(source: FileSource, file: string): GraphSummary {
  const { plan, needs } = rehearse(source, { file })
  return { name: plan.name, nodes: plan.nodes.length, needs }
}
