import { catalogued, type Definition, interchangeable, keyOf, latestDefinition } from '../api/definition.ts'
import { MurmuraError, show } from '../base/errors.ts'

/** The definitions that a world knows by name, and the codes that `shared` fields hold for them. */
export class Directory {
  /** By code. Code 0 is none. Only ever added to. */
  readonly byCode: (Definition | undefined)[] = [undefined]
  /** In a program whose modules run again as they are edited, a name that is defined twice means the later one. */
  takesLatest = false
  private readonly byKey = new Map<string, Definition>()
  private readonly codes = new WeakMap<Definition, number>()

  /** Makes a definition, and those that it uses, known. Returns its code. */
  declare(definition: Definition): number {
    return this.codes.get(definition) ?? this.add(definition)
  }

  /** The definition to load saved state into: one the world knows, else the only one of that name in the program. */
  find(kind: string, name: string): Definition | undefined {
    const key = keyOf({ kind, name })
    return this.byKey.get(key) ?? (this.takesLatest ? latestDefinition(key) : catalogued(key)) ?? undefined
  }

  /** Everything that the world knows. */
  all(): Definition[] {
    return [...this.byKey.values()]
  }

  private add(definition: Definition): number {
    if (typeof definition?.kind !== 'string' || typeof definition.name !== 'string') {
      throw new MurmuraError(
        `${show(definition)} is not a definition. Pass a component, prefab, behaviour or the like.`,
      )
    }
    const key = keyOf(definition)
    const earlier = this.byKey.get(key)
    if (earlier !== undefined && !interchangeable(earlier, definition)) {
      throw new MurmuraError(`This world already has a different ${key}. Define it once and share it, or rename one.`)
    }
    const code = earlier === undefined ? this.byCode.push(definition) - 1 : this.declare(earlier)
    if (earlier === undefined) this.byKey.set(key, definition)
    this.codes.set(definition, code)
    for (const used of definition.uses ?? []) this.declare(used)
    return code
  }
}
