import { checkName, MurmuraError } from '../base/errors.ts'
import { type Definition, define } from './definition.ts'
import { checkSchema, type Schema, type Values } from './fields.ts'

/** A kind of order that a player gives, such as "build here". See `input.send`. */
export interface Command<Name extends string = string, S extends Schema = Schema> extends Definition {
  readonly kind: 'command'
  readonly name: Name
  readonly fields: S
}

/** A command as systems read it: its values, its name, and who sent it. */
export type Sent<Kind extends Command> =
  Kind extends Command<infer Name, infer S> ? Values<S> & { readonly command: Name; readonly player: number } : never

/** Defines a command, with fields like those of a component. */
export function command<const Name extends string, S extends Schema = Record<never, never>>(
  name: Name,
  fields: S = {} as S,
): Command<Name, S> {
  checkName('A command', name)
  const checked = checkSchema(name, fields)
  for (const taken of ['command', 'player']) {
    if (Object.hasOwn(checked, taken))
      throw new MurmuraError(`Command ${name} cannot have a field "${taken}": every command has that. Rename it.`)
  }
  return define({ kind: 'command', name, fields: checked })
}
