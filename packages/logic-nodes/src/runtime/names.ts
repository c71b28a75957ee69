import { type Entity, Name, type World } from '@murmura/ecs-core'
import { kitOf, type Members } from '@murmura/ecs-core/kit'

function matches(name: string, pattern: string): boolean {
  const [openStart, openEnd] = [pattern.startsWith('*'), pattern.endsWith('*')]
  const middle = pattern.slice(openStart ? 1 : 0, openEnd ? -1 : undefined)
  if (openStart && openEnd) return name.includes(middle)
  return openStart ? name.endsWith(middle) : name.startsWith(middle)
}

/** Finds objects by name, where `*` may start or end it. The lowest id wins. */
export class Names {
  private readonly world: World
  private readonly table: Members
  private readonly found = new Map<string, Entity | undefined>()
  private lastSpawn = 0

  constructor(world: World) {
    this.world = world
    this.table = kitOf(world).members(Name)
  }

  forget(): void {
    if (this.found.size > 0) this.found.clear()
  }

  find(name: string): Entity | undefined {
    const { lastGeneration } = kitOf(this.world).entities
    if (lastGeneration !== this.lastSpawn) this.forget()
    this.lastSpawn = lastGeneration
    const known = this.found.get(name)
    if (known === undefined ? this.found.has(name) : this.table.has(known)) return known
    const entity = name === '' ? undefined : /^\*|\*$/.test(name) ? this.search(name) : this.world.find(name)
    this.found.set(name, entity)
    return entity
  }

  private search(pattern: string): Entity | undefined {
    const { world, table } = this
    const value = table.columns.byName.value.data
    const end = kitOf(world).words * 32
    for (let id = 1; id < end; id++) if (table.has(id) && matches(world.text(value[id]), pattern)) return id
    return undefined
  }
}
