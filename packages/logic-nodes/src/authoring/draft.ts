import { checkOptions, MurmuraError, show, within } from '@murmura/ecs-core/base'
import { type SocketType, typeOf } from '../values/value.ts'
import { canLink, constantFor, type InputSocket, type Link, SOURCE, type SocketOutput } from './sockets.ts'
import { type AnyNodeType, type GraphNode, OWNER, type Source } from './spec.ts'

/** The most nodes in one graph. */
export const MAX_NODES = 2000

/** A graph that is being put together, in code or from a file. */
export class Draft {
  /** In an order in which each follows those that it reads. */
  readonly nodes: GraphNode[] = []
  readonly owner: SocketOutput<'object'>
  private readonly name: string
  private readonly ids = new Set<string>([OWNER])
  private readonly links = new Set<Link>()

  constructor(name: string) {
    this.name = name
    this.owner = this.outputFor({ node: OWNER, output: OWNER, type: 'object', isOwner: true })
  }

  /** Checks a node and adds it. Returns its first output, with all its outputs by name. */
  add(
    { type, spec }: AnyNodeType,
    options: Readonly<Record<string, unknown>>,
  ): SocketOutput & Record<string, SocketOutput> {
    const id = this.idFor(type, options?.id)
    const place = `Graph ${show(this.name)}, node ${show(id)}`
    if (this.nodes.length === MAX_NODES) throw new MurmuraError(`${place}: a graph has at most ${MAX_NODES} nodes.`)
    checkOptions(place, options, [...Object.keys(spec.inputs), ...Object.keys(spec.settings), 'id'])
    const sources: Record<string, Source> = {}
    const types: Record<string, SocketType> = {}
    const settings: Record<string, unknown> = {}
    for (const [name, { required }] of Object.entries({ ...spec.inputs, ...spec.settings })) {
      if (required && options[name] === undefined) throw new MurmuraError(`${place}: ${type} needs "${name}".`)
    }
    for (const [name, socket] of Object.entries(spec.inputs)) {
      const source = this.sourceOf(`${place}: "${name}"`, socket, options[name])
      sources[name] = source
      types[name] = 'link' in source ? source.link.type : typeOf(source.constant)
    }
    for (const [name, setting] of Object.entries(spec.settings)) {
      settings[name] =
        options[name] === undefined ? setting.initial : setting.check(`${place}: "${name}"`, options[name])
    }
    const outputs = { ...spec.outputs }
    within(place, () => Object.assign(outputs, spec.refine?.(types, settings)))
    this.ids.add(id)
    this.nodes.push({ id, type, spec, sources, settings, outputs })
    const handles = Object.entries(outputs).map(
      ([output, carried]) =>
        [output, this.outputFor({ node: id, output, type: carried, isOwner: type === 'getOwner' })] as const,
    )
    return { ...handles[0][1], ...Object.fromEntries(handles) }
  }

  private idFor(type: string, given: unknown): string {
    if (given === undefined) {
      let id = type
      for (let number = 2; this.ids.has(id); number++) id = `${type} ${number}`
      return id
    }
    if (typeof given === 'string' && /^[^.]+$/.test(given) && !this.ids.has(given)) return given
    const problem = this.ids.has(given as string) ? 'is taken' : 'must be text without dots'
    throw new MurmuraError(`Graph ${show(this.name)}: the id ${show(given)} of a ${type} node ${problem}.`)
  }

  private outputFor<Type extends SocketType>(link: Link<Type>): SocketOutput<Type> {
    this.links.add(link)
    return { [SOURCE]: link }
  }

  private sourceOf(place: string, { type, initial }: InputSocket, given: unknown): Source {
    if (given === undefined) return { constant: initial }
    const link = (given as Partial<SocketOutput> | null)?.[SOURCE]
    if (link === undefined) return { constant: constantFor(place, type, given) }
    if (!this.links.has(link)) {
      throw new MurmuraError(
        `${place} is linked to node ${show(link.node)} of another graph. Share values through globals.`,
      )
    }
    if (canLink(link.type, type)) return { link }
    throw new MurmuraError(
      `${place} is a ${type} socket, but "${link.output}" of node ${show(link.node)} is a ${link.type} socket.`,
    )
  }
}

let open: Draft | undefined

/** Has the nodes that `build` makes join a draft. */
export function buildInto(draft: Draft, build: () => void): void {
  const outer = open
  open = draft
  try {
    build()
  } finally {
    open = outer
  }
}

export function openDraft(type: string): Draft {
  if (open !== undefined) return open
  throw new MurmuraError(`A ${type} node was made outside a graph. Make it inside graph(name, (owner) => { ... }).`)
}
