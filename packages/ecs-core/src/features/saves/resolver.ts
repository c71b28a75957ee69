import { catalogued, type Definition, keyOf } from '../../api/definition.ts'
import { closest, MurmuraError } from '../../base/errors.ts'
import type { Directory } from '../../storage/directory.ts'
import type { SavedName } from './saved-state.ts'

/** The error for something in a save that the program no longer has. */
export function noLongerDefined({ kind, name }: SavedName, known: readonly string[]): MurmuraError {
  const target = closest(name, known) ?? 'NEW'
  return new MurmuraError(
    `it holds state of ${keyOf({ kind, name })}, which this world does not know. Add or import it, or migrate with ` +
      `save.rename('${kind}', '${name}', '${target}') or save.remove('${kind}', '${name}').`,
  )
}

/** Finds the definitions that a save names, and gathers the strings and definitions of the image that is being made. */
export class Resolver {
  readonly texts: string[] = ['']
  readonly definitions: (Definition | undefined)[] = [undefined]
  /** What a migration has named, by key. Their saved fingerprints are not compared. */
  readonly accepted = new Map<string, Definition>()
  private readonly directory: Directory

  constructor(directory: Directory) {
    this.directory = directory
  }

  find(saved: SavedName): Definition | undefined {
    return this.accepted.get(keyOf(saved)) ?? this.directory.find(saved.kind, saved.name)
  }

  /** The definition of that name, whatever its fingerprint. */
  named(saved: SavedName): Definition {
    const found = this.find(saved)
    if (found !== undefined) return found
    if (catalogued(keyOf(saved)) === null) {
      throw new MurmuraError(
        `this program defines ${keyOf(saved)} more than once. List the right one in the "definitions" of createWorld. ` +
          'If its module has been reloaded, run the scenario with startLive.',
      )
    }
    const known = this.directory.all().filter(({ kind }) => kind === saved.kind)
    throw noLongerDefined(
      saved,
      known.map(({ name }) => name),
    )
  }

  /** The definition of that name, which must not have changed since the save. */
  unchanged(saved: SavedName): Definition {
    const found = this.named(saved)
    if (found.fingerprint === saved.fingerprint || this.accepted.has(keyOf(saved))) return found
    const fix = 'fields' in found ? 'save.restart, save.convert or save.accept' : 'save.accept or save.remove'
    throw new MurmuraError(`${keyOf(saved)} has changed since the save. Migrate with ${fix}.`)
  }

  /** The code of a string or definition in the image. */
  codeOf(meaning: string | SavedName | null): number {
    if (meaning === null) return 0
    return (typeof meaning === 'string' ? this.texts.push(meaning) : this.definitions.push(this.unchanged(meaning))) - 1
  }
}
