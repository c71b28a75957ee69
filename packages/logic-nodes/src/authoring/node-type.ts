import type { Schema } from '@murmura/ecs-core'
import { checkChoice, checkFunction, checkName, checkOptions, MurmuraError } from '@murmura/ecs-core/base'
import { checkSchema } from '@murmura/ecs-core/kit'
import { SOCKET_TYPES, type SocketType } from '../values/value.ts'
import { openDraft } from './draft.ts'
import { type SocketInput, type SocketOutput, socket } from './sockets.ts'
import type { AnyNodeType, Chosen, InputSockets, NodeKind, NodeSpec, OutputSockets, Settings } from './spec.ts'

type None = Record<never, never>

type RequiredNames<Entries> = {
  [Name in keyof Entries]: Entries[Name] extends { readonly required: true } ? Name : never
}[keyof Entries]

type Given<I extends InputSockets, S extends Settings> = {
  readonly [Name in keyof I]: SocketInput<I[Name]['type']>
} & Chosen<S>

/** The inputs and settings of a node. `id` names it in errors, files and saves; the default is its type. */
type Options<Kind extends NodeKind, I extends InputSockets, S extends Settings> = Partial<Given<I, S>> &
  Pick<Given<I, S>, RequiredNames<I & S> & keyof Given<I, S>> & { readonly id?: string } & (Kind extends 'action'
    ? { readonly when?: SocketInput<'boolean'> }
    : None)

type MainType<O extends OutputSockets> = 'out' extends keyof O ? O['out'] : 'boolean'

/** A node in a graph: it is its output `out` (for an action without one, `done`), and has all of them by name. */
export type LogicNode<O extends OutputSockets> = SocketOutput<MainType<O>> & {
  readonly [Name in keyof O]: SocketOutput<O[Name]>
}

/** A function that adds a node to the graph that is being built. */
export type NodeType<
  Kind extends NodeKind,
  I extends InputSockets,
  O extends OutputSockets = None,
  S extends Settings = None,
> = AnyNodeType &
  ((
    ...options: RequiredNames<I & S> extends never ? [options?: Options<Kind, I, S>] : [options: Options<Kind, I, S>]
  ) => LogicNode<Kind extends 'action' ? O & { readonly done: 'boolean' } : O>)

const KINDS = ['parameter', 'condition', 'action']
const SPEC_KEYS = 'kind inputs outputs settings memory slots reads writes forgets repeats refine setup'.split(' ')

function checkSpec(place: string, { kind, inputs, outputs, settings, memory, setup }: AnyNodeType['spec']): void {
  const refuse = (problem: string): never => {
    throw new MurmuraError(`${place}: ${problem}`)
  }
  checkChoice(`${place}: "kind"`, kind, KINDS)
  checkFunction(`${place}: "setup"`, setup)
  if (kind !== 'action' && outputs.out === undefined) refuse(`a ${kind} needs an output named "out".`)
  const sockets = Object.entries(inputs).map(([name, socket]): [string, SocketType] => [name, socket?.type])
  for (const [name, type] of [...sockets, ...Object.entries(outputs)]) {
    if (SOCKET_TYPES.includes(type) && !name.includes('.')) continue
    refuse(
      `"${name}" is not a socket. Names have no dots; inputs come from socket(); types are ${SOCKET_TYPES.join(', ')}.`,
    )
  }
  const names = ['id', 'type', ...Object.keys(inputs), ...Object.keys(settings)]
  const twice = names.find((name, index) => names.indexOf(name) !== index)
  if (twice !== undefined) refuse(`the name "${twice}" is taken. Rename that input or setting.`)
  checkSchema(place, memory ?? {})
}

/** Defines a type of node. The built-in ones are all made with it. */
export function nodeType<
  Kind extends NodeKind,
  I extends InputSockets = None,
  const O extends OutputSockets = Kind extends 'condition' ? { readonly out: 'boolean' } : None,
  S extends Settings = None,
  M extends Schema = None,
  const SlotName extends string = never,
>(type: string, given: NodeSpec<Kind, I, O, S, M, SlotName>): NodeType<Kind, I, O, S> {
  checkName('A node type', type)
  checkOptions(`Node type "${type}"`, given, SPEC_KEYS)
  const acts = given.kind === 'action'
  const usual: OutputSockets = given.kind === 'condition' ? { out: 'boolean' } : {}
  const outputs: OutputSockets = { ...(acts && { done: 'boolean' }), ...(given.outputs ?? usual) }
  const spec = {
    ...(given as unknown as NodeSpec),
    inputs: { ...(acts && { when: socket('boolean', true) }), ...given.inputs },
    // The output that the node stands for goes first.
    outputs: { ...(outputs.out && { out: outputs.out }), ...outputs },
    settings: given.settings ?? {},
  }
  checkSpec(`Node type "${type}"`, spec)
  const add = (options: Record<string, unknown> = {}): SocketOutput => openDraft(type).add({ type, spec }, options)
  return Object.assign(add, { type, spec }) as unknown as NodeType<Kind, I, O, S>
}
