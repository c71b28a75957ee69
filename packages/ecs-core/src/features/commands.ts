import type { Command, Sent } from '../api/command.ts'
import { type Definition, ID_SPAN, keyOf } from '../api/definition.ts'
import { checkValues, type Field, valueProblem } from '../api/fields.ts'
import { checkNumber, checkOptions, MurmuraError, show } from '../base/errors.ts'
import type { Engine } from '../runtime/engine.ts'

/** A command as plain data that means the same in any world: entities are refs, and definitions are names. */
export interface CommandChange {
  readonly type: 'command'
  readonly name: string
  readonly player: number
  /** Each field's items. */
  readonly values: Readonly<Record<string, readonly number[] | readonly string[]>>
}

const MAX_PLAYER = 0xffff_ffff
const NONE: readonly never[] = Object.freeze([])

/** The commands of one world's present tick. */
export class Commands {
  /** By player, and each player's as sent, so that the order of arrival leaves no trace. */
  private readonly state: { sent: CommandChange[] }
  private readonly engine: Pick<Engine, 'entities' | 'directory'>

  constructor({ cells, entities, directory }: Engine) {
    this.state = cells.open('commands', { sent: [] as CommandChange[] }, true)
    this.engine = { entities, directory }
  }

  beginTick(): void {
    if (this.state.sent.length > 0) this.state.sent.length = 0
  }

  take(change: CommandChange): void {
    this.state.sent.push(change)
  }

  /** Call once the tick's commands have been taken. */
  sort(): void {
    this.state.sent.sort((left, right) => left.player - right.player)
  }

  /** Checks the arguments of `input.send`, and turns them into plain data. */
  encode(command: Command, given: Readonly<Record<string, unknown>>, options: { player?: number }): CommandChange {
    this.declare('input.send', command)
    checkValues(command.name, command.fields, given)
    checkOptions('input.send', options, ['player'])
    const player = checkNumber('input.send: "player"', options.player ?? 0, { integer: true, min: 0, max: MAX_PLAYER })
    const values = Object.entries(command.fields).map(([name, field]) => {
      const value = (Object.hasOwn(given, name) ? given[name] : undefined) ?? field.initial
      const items = field.shape === 'single' ? [value] : (value as ArrayLike<unknown>)
      return [name, Array.from(items, (item) => this.encodeItem(`${command.name}.${name}`, field, item))]
    })
    return { type: 'command', name: command.name, player, values: Object.fromEntries(values) }
  }

  read<Kind extends Command>(kinds: readonly Kind[]): readonly Sent<Kind>[] {
    for (const kind of kinds) this.declare('input.commands', kind)
    if (kinds.length === 0)
      throw new MurmuraError('input.commands takes one or more commands, such as commands(Build).')
    if (this.state.sent.length === 0) return NONE
    return this.state.sent.flatMap((change) => {
      const kind = kinds.find(({ name }) => name === change.name)
      return kind === undefined ? [] : [this.decode(kind, change) as Sent<Kind>]
    })
  }

  private declare(place: string, command: Command): void {
    if (command?.kind !== 'command')
      throw new MurmuraError(`${place}: ${show(command)} is not a command. Define one with command(name, fields).`)
    this.engine.directory.declare(command)
  }

  private encodeItem(place: string, { type }: Field, item: unknown): number | string {
    const { entities, directory } = this.engine
    if (type === 'definition') {
      if (item !== undefined) directory.declare(item as Definition)
      return (item as Definition | undefined)?.name ?? ''
    }
    if (typeof item === 'string') return item
    const number = Number(item ?? 0)
    if (type === 'f32') return Math.fround(number)
    if (type !== 'entity' || number === 0 || number >= ID_SPAN) return number
    entities.checkAlive(place, number)
    return entities.ref(number)
  }

  /** A recording may be older than the command's definition, so its values are checked again. */
  private decode({ name: command, fields }: Command, { player, values }: CommandChange): object {
    const decoded = Object.entries(fields).map(([name, field]) => {
      if (!Object.hasOwn(values, name)) return [name, field.initial]
      const items = values[name].map((item) => this.decodeItem(field, item))
      const value = field.shape === 'single' && items.length === 1 ? items[0] : items
      const problem = valueProblem(field, value)
      if (problem === undefined) return [name, value]
      throw new MurmuraError(`A ${command} was saved with another definition: its "${name}" ${problem}`)
    })
    return { command, player, ...Object.fromEntries(decoded) }
  }

  private decodeItem({ type, kind = '' }: Field, item: number | string): unknown {
    const { entities, directory } = this.engine
    if (typeof item === 'number')
      return type === 'entity' ? entities.resolve(item) : type === 'bool' ? item !== 0 : item
    if (type !== 'definition') return item
    const found = directory.find(kind, item)
    if (found !== undefined || item === '') return found
    throw new MurmuraError(
      `A command names ${keyOf({ kind, name: item })}, which is unknown here. List it in the "definitions" of createWorld.`,
    )
  }
}
