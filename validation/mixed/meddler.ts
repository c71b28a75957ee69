import { type AnyComponent, type Entity, type Part, type Pool, Position, type World } from 'murmura'
import { Trees } from 'murmura/behavior-tree'
import { type BulletKind, Bullets } from 'murmura/bullets'
import { type Machine, Machines, type StateSet } from 'murmura/fsm'
import type { Dice } from './dice.ts'
import { Actor, count, Ledger, note, Onlooker, RELATIONS } from './ledger.ts'

const PLANNED = 'a planned failure'
/** What hooks throw on purpose, and what a program may run into through its own doing. */
export const EXPECTED = new RegExp(`${PLANNED}|Pool ".*" has no room|in the middle of its own hook`)
export const EVENTS = ['poke', 'prod', 'letter'] as const
export const MOODS = ['Calm', 'Cross', 'Dizzy'] as const
const MOST_ENTITIES = 70

type Hook = (world: World, e: Entity) => void
type Deed = (world: World, e: Entity, pick: <Item>(items: ArrayLike<Item>) => Item) => unknown

/** Makes the hooks of one program, which spawn, despawn, add, remove, send and throw among its definitions. */
export class Meddler {
  /** What a state or leaf can hold, and a hook can add or remove. */
  readonly holdable: AnyComponent[] = []
  readonly machines: Machine[] = []
  readonly sets: StateSet[] = []
  readonly trees: AnyComponent[] = []
  readonly bullets: BulletKind[] = []
  readonly kinds: Part[] = []
  readonly pools: Pool[] = []
  private readonly deeds: readonly Deed[]
  private readonly dice: Dice

  constructor(dice: Dice) {
    this.dice = dice
    const fail: Deed = () => {
      throw new Error(PLANNED)
    }
    const all = this.allDeeds()
    // Each program has favourites, which finds more than an even mix does.
    this.deeds = [...all, ...dice.times(8, () => dice.pick(all)), ...dice.times(dice.roll(2) * 3, () => fail)]
  }

  /** A hook that now and then meddles. */
  hook(site: string, before?: Hook): Hook {
    const chance = this.dice.pick([0, 0, 0.05, 0.2, 0.6])
    return (world, e) => {
      if (!note(world, site, e)) return
      before?.(world, e)
      if (world.random('hooks').chance(chance)) this.meddle(world, e)
    }
  }

  /** Two hooks that must come in pairs. */
  pair(name: string): [begin: Hook, end: Hook] {
    return [
      this.hook(`+${name}`, (world, e) => count(world, name, e, 1)),
      this.hook(`-${name}`, (world, e) => count(world, name, e, -1)),
    ]
  }

  /** A hook that also gives an answer. */
  test(site: string): (world: World, e: Entity) => boolean {
    const hook = this.hook(site)
    return (world, e) => {
      hook(world, e)
      return world.random('tests').chance(0.4)
    }
  }

  /** Does a deed or two, to the hook's own entity, a relative, or any actor. */
  meddle(world: World, self: Entity): void {
    const random = world.random('deeds')
    const pick = <Item>(items: ArrayLike<Item>): Item => (items.length > 0 ? random.pick(items) : undefined) as Item
    const ledger = world.resource(Ledger)
    for (let left = random.int(1, 2); left > 0 && ledger.fuel > 0; left--) {
      ledger.fuel--
      const e = pick([self, self, world.parent(self), pick(world.children(self)), pick(world.query(Actor).ids())])
      if (e !== undefined && world.has(e, Actor)) pick(this.deeds)(world, e, pick)
    }
  }

  spawn(world: World): void {
    const random = world.random('spawns')
    if (world.entityCount >= MOST_ENTITIES) return
    const place = Position({ x: random.range(-4, 4), y: random.range(0, 2), z: random.range(-4, 4) })
    const way = random.int(0, 5)
    if (way < 3) world.spawn(random.pick(this.kinds), place)
    else if (way < 5) world.pool(random.pick(this.pools)).spawn(place)
    else world.pool(random.pick(this.pools)).spawnMany(2)
  }

  private allDeeds(): Deed[] {
    const standBy: Deed = (world) => world.resource(Ledger).bystanders.push(world.ref(world.spawn(Onlooker)))
    const replace =
      (next: Deed): Deed =>
      (world, e, pick) => {
        world.despawn(e)
        next(world, e, pick)
      }
    const among = <Kind extends AnyComponent>(world: World, e: Entity, kinds: readonly Kind[]): Kind[] =>
      kinds.filter((kind) => world.has(e, kind))
    return [
      (world) => this.spawn(world),
      (world, e) => world.despawn(e),
      (world, e, pick) => {
        const [target, link] = [pick(world.query(Actor).ids()) ?? e, pick(RELATIONS)]
        if (world.has(e, link) && pick([true, false])) world.remove(e, link)
        else if (world.has(target, Actor)) world.add(e, link(target))
      },
      (world, e) => {
        // A user who catches an error leaves the tick unfailed, and so without a rebuild.
        try {
          this.meddle(world, e)
        } catch (error) {
          if (!EXPECTED.test((error as Error).message)) throw error
        }
      },
      replace(standBy),
      replace((world) => this.spawn(world)),
      (world, e, pick) => world.add(e, pick(this.holdable)),
      (world, e, pick) => world.remove(e, pick(this.holdable), pick(this.holdable), pick(this.holdable)),
      (world, e, pick) => {
        const [ref, restarted] = [world.ref(e), pick(among(world, e, this.holdable))]
        if (restarted) world.remove(e, restarted)
        if (restarted && world.resolve(ref)) world.add(e, restarted)
      },
      (world, e, pick) => {
        const [machine, event] = [pick(among(world, e, this.machines)), pick(EVENTS)]
        const payload = event === 'letter' ? { to: world.ref(e) } : undefined
        if (machine)
          world
            .use(Machines)
            .of(machine)
            .send(e, event, payload as undefined)
      },
      (world, e, pick) => {
        const set = pick(among(world, e, this.sets))
        if (set) world.use(Machines).of(set)[pick(['activate', 'deactivate'] as const)](e, pick(MOODS))
      },
      (world, e, pick) => {
        const tree = pick(among(world, e, this.trees))
        if (tree) world.use(Trees)[pick(['abort', 'abort', 'pause', 'resume'] as const)](e, tree)
      },
      (world, e, pick) => {
        const parent = pick([undefined, pick(world.query(Actor).ids())])
        if (parent === undefined) world.setParent(e, undefined)
        else if (parent !== e && world.has(parent, Actor) && world.children(e).length === 0) world.setParent(e, parent)
      },
      (world, e, pick) => {
        if (this.bullets.length === 0 || world.entityCount >= MOST_ENTITIES) return
        if (world.random('deeds').chance(0.1)) world.use(Bullets).clear()
        else world.use(Bullets).fire(pick(this.bullets), { from: e })
      },
    ]
  }
}
