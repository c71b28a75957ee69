import {
  type AnyComponent,
  changed,
  child,
  command,
  type Definition,
  entity,
  Lifetime,
  LocalPosition,
  list,
  type Part,
  type Plugin,
  type Pool,
  Position,
  plugin,
  pool,
  prefab,
  Rotation,
  type Scenario,
  scenario,
  system,
  type World,
} from 'murmura'
import { clip, track } from 'murmura/animation'
import { behaviorTrees } from 'murmura/behavior-tree'
import {
  Bullet,
  BulletHit,
  bullet,
  bulletPattern,
  bulletPatterns,
  emitter,
  Hurtbox,
  parseBulletML,
} from 'murmura/bullets'
import { crowd, floorPlan, rectangle, Walker, WalkTo, walkerExit, walkerSource } from 'murmura/crowd'
import { stateMachines } from 'murmura/fsm'
import { logicBricks } from 'murmura/logic-bricks'
import { logicNodes } from 'murmura/logic-nodes'
import { Body, ball, box, Character, Collider, capsule, Frozen, Joint, physics, Suspended } from 'murmura/physics'
import { linear, Trajectory, trajectories, trajectory } from 'murmura/trajectory'
import {
  randomBricks,
  randomBuff,
  randomGraph,
  randomMachine,
  randomScript,
  randomSet,
  randomTree,
} from './behaviours.ts'
import { Dice, TICK_RATE } from './dice.ts'
import { Actor, Ledger, note, Onlooker, RELATIONS, TAGS } from './ledger.ts'
import { Meddler } from './meddler.ts'

/** A player has the hooks meddle with some entities. */
export const Provoke = command('Provoke', { who: list(entity()) })

const FUEL = 25
const OVERFLOWS = ['recycle', 'recycle', 'drop', 'error'] as const
const Yard = floorPlan('Yard', { outline: rectangle([-12, -12], [12, 12]) })
const Gate = walkerExit('Gate', { area: rectangle([2, -4], [5, 4]) })
const Dash = trajectory('Dash', linear({ speed: 4, distance: 0.6 }))
const LastDash = trajectory('LastDash', linear({ speed: 4, distance: 1 }), { atEnd: 'despawn' })
const Hop = clip(
  'Hop',
  track(Position, [
    [0, { y: 0 }],
    [0.2, { y: 1 }],
  ]),
)
const SPRAY = parseBulletML(`<bulletml><action label="top"><repeat><times>3</times><action>
  <fire><direction>$rand * 360</direction><bullet><action><wait>9</wait><vanish/></action></bullet></fire><wait>6</wait>
</action></repeat></action></bulletml>`)

/** The parts of one program, as it is put together. */
class Draft {
  readonly plugins: Plugin[] = [
    stateMachines(),
    behaviorTrees(),
    trajectories(),
    logicBricks({ onError: rethrow }),
    logicNodes(),
  ]
  readonly definitions: Definition[] = [Dash, LastDash, Hop, Gate]
  /** What an entity may be spawned with, besides what is holdable. */
  readonly extras: Part[] = [Dash, LastDash, Lifetime({ seconds: 0.3 })]
  readonly scenery: Part[] = []
  readonly watched: AnyComponent[] = [Actor, ...TAGS, ...RELATIONS, Lifetime, Trajectory, LocalPosition]
  readonly dice: Dice
  readonly meddler: Meddler

  constructor(seed: number) {
    this.dice = new Dice(seed)
    this.meddler = new Meddler(this.dice)
    this.meddler.holdable.push(...TAGS, Hop)
  }

  pool(name: string, parts: Part): Pool {
    const made = pool(name, [parts], { size: 2 + this.dice.roll(5), overflow: this.dice.pick(OVERFLOWS) })
    this.definitions.push(made)
    return made
  }

  addBullets(): void {
    const { dice, meddler } = this
    const kinds = dice.times(2, (index) =>
      bullet(
        `Shot${index}`,
        {
          speed: 6,
          lifetime: dice.moment(),
          ...(dice.oneIn(2) && { pool: { size: 6, overflow: dice.pick(OVERFLOWS) } }),
        },
        Actor,
        dice.some(meddler.holdable, 2),
      ),
    )
    const atEnd = dice.pick(['despawn', 'stay'] as const)
    meddler.bullets.push(...kinds)
    meddler.holdable.push(
      emitter('Gun', { bullet: kinds, rate: 8, count: 2, volleys: 3, atEnd }),
      bulletPattern('Spray', SPRAY, { atEnd }),
    )
    this.plugins.push(bulletPatterns())
    this.extras.push(Hurtbox({ radius: 1 }))
    this.watched.push(Bullet)
  }

  addCrowd(throng: number): void {
    const walker = prefab('Stroller', Actor, Walker, WalkTo({ x: 4, z: 0 }))
    const source = walkerSource('Door', { area: rectangle([0, -4], [2, 4]), walker, rate: 6, limit: 2 })
    this.plugins.push(crowd({ ground: Yard }))
    this.meddler.holdable.push(WalkTo, source)
    this.extras.push([Walker, WalkTo({ x: 4, z: 0 })])
    this.scenery.push([Gate, Position, this.dice.some([Actor], 1)])
    for (let at = 0; at < throng; at++)
      this.scenery.push([
        Walker,
        WalkTo({ x: 0, z: -8 }),
        Position({ x: (at % 30) * 0.7 - 11, z: Math.floor(at / 30) * 0.6 + 5 }),
      ])
    this.watched.push(Walker, WalkTo)
  }

  addPhysics(): void {
    this.plugins.push(physics())
    this.meddler.holdable.push(Frozen, Suspended)
    this.extras.push([Body, Collider({ shape: ball(0.8) })], Collider({ shape: box(2), trigger: true }))
    this.extras.push([Body, Collider({ shape: ball(0.3) }), Joint({ type: 'spherical' })])
    this.extras.push([Character, Collider({ shape: capsule(0.3, 1.6) })])
    this.scenery.push([Collider({ shape: box(30, 1, 30) }), Position({ y: -0.5 })])
    this.watched.push(Body, Collider, Joint, Rotation)
  }

  addBehaviours(): void {
    const { dice, meddler } = this
    const keep = <Made>(list: Made[], made: Made): Made => list[list.push(made) - 1]
    const sparks = (name: string): Pool => {
      const parts = [Actor, Position, dice.some(meddler.holdable, 1), Lifetime({ seconds: 0.3 })]
      return keep(meddler.pools, this.pool(`${name}Sparks`, parts))
    }
    const makers = [
      (name: string) => keep(meddler.machines, randomMachine(dice, meddler, name)),
      (name: string) => keep(meddler.machines, randomMachine(dice, meddler, name)),
      (name: string) => keep(meddler.sets, randomSet(dice, meddler, name)),
      (name: string) => keep(meddler.trees, randomTree(dice, meddler, name)),
      (name: string) => keep(meddler.trees, randomTree(dice, meddler, name)),
      (name: string) => randomBricks(dice, meddler, name, sparks(name)),
      (name: string) => randomGraph(dice, meddler, name, sparks(name)),
      (name: string) => randomScript(meddler, name),
      (name: string) => randomBuff(dice, meddler, name),
    ]
    for (let index = 3 + dice.roll(5); index > 0; index--) {
      const made = dice.pick(makers)(`${dice.pick([...'ABC'])}${meddler.holdable.length}`)
      meddler.holdable.push(made, made)
    }
  }

  addKinds(): void {
    const { dice, meddler } = this
    const parts = (depth: number): Part => [
      [Actor, Position, dice.some(meddler.holdable, 2), meddler.holdable.at(-1 - dice.roll(6)) ?? []],
      dice.some(this.extras, 2),
      depth < 2 && dice.oneIn(3) ? child(parts(depth + 1)) : [],
    ]
    meddler.kinds.push(...dice.times(4, () => parts(0)))
    meddler.pools.push(...dice.times(2, (index) => this.pool(`Pool${index}`, parts(0))))
  }

  /** The user's own code: listeners, and meddling inside a system and between ticks. */
  ownPlugin(): Plugin {
    const { dice, meddler } = this
    const stateTags = meddler.machines
      .flatMap(({ states }) => Object.values(states))
      .filter(({ kind }) => kind === 'component')
    const watched = new Set([...dice.some(this.watched, 5), ...dice.some([...meddler.holdable, ...stateTags], 5)])
    const listeners = [...watched].map((each) => ({ each, hooks: meddler.pair(`listener of ${each.name}`) }))
    const anyActor = (world: World): void => meddler.meddle(world, world.query(Actor).first() ?? 0)
    const stir = system('stir', (world) => () => {
      for (const { who } of world.input.commands(Provoke)) for (const e of who) meddler.meddle(world, e ?? 0)
      if (world.input.down('KeyA')) anyActor(world)
      for (const e of world.query(Actor, changed(Position))) if (world.has(e, Actor)) note(world, 'moved', e)
      meddler.spawn(world)
    })
    const tidy = system(
      'tidy',
      (world) => () => {
        const ledger = world.resource(Ledger)
        ledger.fuel = 0
        while (ledger.bystanders.length > 3) world.despawn(world.resolve(ledger.bystanders.shift() as number) ?? 0)
        ledger.fuel = FUEL
      },
      { phase: 'input' },
    )
    return plugin('meddling', {
      systems: [tidy, stir],
      setup(world) {
        for (const { each, hooks } of listeners) {
          world.onAdd(each, (e) => hooks[0](world, e))
          world.onRemove(each, (e) => hooks[1](world, e))
        }
        if (meddler.bullets.length > 0)
          world.events(BulletHit).listen(({ target }) => meddler.meddle(world, target ?? 0))
        world.onTick(() => {
          world.resource(Ledger).fuel += 6
          meddler.meddle(world, world.random('host').int(1, 12))
        })
        world.onTick(() => meddler.spawn(world))
      },
    })
  }
}

function rethrow(error: Error): never {
  throw error
}

/** A random program that mixes the packages. `throng` adds walkers, enough of whom give threads something to share. */
export function mixedProgram(seed: number, throng = 0): Scenario {
  const draft = new Draft(seed)
  const { dice, meddler } = draft
  if (dice.oneIn(3) || throng > 0) draft.addCrowd(throng)
  if (dice.oneIn(3)) draft.addPhysics()
  if (dice.oneIn(2)) draft.addBehaviours()
  if (dice.oneIn(2)) draft.addBullets()
  if (meddler.holdable.length < 12) draft.addBehaviours()
  draft.addKinds()
  const plugins = [...draft.plugins, draft.ownPlugin()]
  const definitions = [...draft.definitions, ...meddler.holdable, Onlooker]
  return scenario(`mixed program ${seed}`, {
    world: { seed, capacity: 2000, tickRate: TICK_RATE, plugins, definitions },
    setup(world) {
      for (const parts of draft.scenery) world.spawn(parts)
    },
  })
}
