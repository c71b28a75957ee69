import { type Entity, Position, prefab, relation, resource, tag, Velocity, type World } from 'murmura'

/** What hooks may do anything to. */
export const Actor = tag('Actor')
export const TAGS = [tag('Amber'), tag('Teal'), tag('Umber')]

export const RELATIONS = [
  relation('Serves', { exclusive: true, onTargetGone: 'despawn' }),
  relation('Likes'),
  relation('Recalls', { onTargetGone: 'keep' }),
]

/** What nothing is ever meant for. It takes the ids of the dead, and has what they would be made to lose. */
export const Bystander = tag('Bystander')
export const Onlooker = prefab('Onlooker', Bystander, Position, Velocity, TAGS)
const ONLOOKER_PARTS = 3 + TAGS.length

/** It is state, so that every hook's place in the order counts in the hash. */
export const Ledger = resource('Ledger', {
  trace: 0,
  /** How many more deeds this tick may have. */
  fuel: 0,
  /** By ref and name, how many more times something has begun than ended. */
  open: new Map<string, number>(),
  bystanders: [] as number[],
  faults: [] as string[],
})

export function fault(world: World, what: string): void {
  world.resource(Ledger).faults.push(what)
}

/** Notes a call of a hook, and returns whether its entity is one that hooks can be called for. */
export function note(world: World, site: string, e: Entity): boolean {
  const ledger = world.resource(Ledger)
  if (!world.alive(e)) fault(world, `${site} was called for entity ${e}, which is dead`)
  else if (world.has(e, Bystander) && !/^[+-]listener/.test(site)) fault(world, `${site} was called for bystander ${e}`)
  for (const character of `${site}${e}`) ledger.trace = (Math.imul(ledger.trace, 31) + character.charCodeAt(0)) | 0
  return world.alive(e)
}

/** Counts one hook of a pair: 1 for the first, and -1 for the second. */
export function count(world: World, name: string, e: Entity, change: 1 | -1): void {
  const { open } = world.resource(Ledger)
  const key = `${world.ref(e)} ${name}`
  const depth = (open.get(key) ?? 0) + change
  if (depth < 0) fault(world, `${name} ended for entity ${e} without having begun`)
  if (depth > 0) open.set(key, depth)
  else open.delete(key)
}

/** The first thing that has gone wrong in a world between ticks, if any has. */
export function audit(world: World): string | undefined {
  const { faults, open, bystanders } = world.resource(Ledger)
  const unended = [...open.keys()].find((key) => world.resolve(Number.parseInt(key, 10)) === undefined)
  const harmed = bystanders.find((ref) => {
    const e = world.resolve(ref)
    return (
      e === undefined ||
      world.componentsOf(e).length !== ONLOOKER_PARTS ||
      RELATIONS.some((each) => world.sources(e, each).length > 0)
    )
  })
  return (
    faults[0] ??
    (unended && `${unended} began, and its entity has gone without its ending`) ??
    (harmed === undefined ? undefined : `bystander ${harmed % 2 ** 24} was despawned or changed`)
  )
}
