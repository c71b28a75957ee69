import fc from 'fast-check'
import { expect, test } from 'vitest'
import { assign, createActor, createMachine, raise } from 'xstate'
import type { MachineOptions, TransitionOptions } from '../src/index.ts'
import { drive, STORAGES } from './support.ts'

const EVENTS = ['A', 'B', 'C', 'D']

interface Node {
  id: string
  path: string[]
  type?: string
  deep?: boolean
  children: Node[]
}

const completes = ({ type, children }: Node): boolean =>
  type === 'parallel' ? children.every(completes) : children.some((child) => child.type === 'final')

/**
 * One random machine, written for both libraries. Events raise only later ones, and `always` and targeted
 * `done` transitions use up fuel, so every machine settles.
 */
function generate(dice: number[], logs: string[][], flag: { on: boolean; fuel: number[] }) {
  let rolled = 0
  const roll = (sides: number) => dice[rolled++ % dice.length] % sides
  const all: Node[] = []
  const grow = (path: string[], isRegion: boolean): Node => {
    const node: Node = { id: `s${all.length}`, path, children: [] }
    all.push(node)
    if (path.length > 0 && (path.length > 2 || roll(2) === 0)) {
      return Object.assign(node, { type: path.length > 1 && !isRegion && roll(3) === 0 ? 'final' : undefined })
    }
    if (path.length > 0 && roll(3) === 0) node.type = 'parallel'
    const inside = [...path, node.id]
    for (let left = 2 + roll(2); left > 0; left--) node.children.push(grow(inside, node.type === 'parallel'))
    if (path.length > 0 && node.type === undefined && roll(2) === 0) {
      node.children.push({ id: `s${all.length}`, path: inside, type: 'history', deep: roll(2) === 0, children: [] })
      all.push(node.children.at(-1) as Node)
    }
    return node
  }
  // XState tries the `always` of regions in their order of entry, not of writing, so only first regions get any.
  const write = (node: Node, inFirstRegions = true): Record<string, unknown>[] => {
    const { id, type, deep, children } = node
    if (type === 'history')
      return [
        { type, deep },
        { id, type, history: deep ? 'deep' : 'shallow' },
      ]
    const reachable = all
      .slice(1)
      .filter((to) => to.type !== 'history' || ![...node.path, id].includes(to.path.at(-1) as string))
    const on: Record<string, unknown[]>[] = [{}, {}]
    for (let left = type === 'final' ? 0 : roll(4); left > 0; left--) {
      const [event, reenter, guarded, name] = [roll(4), roll(3) === 0 && node !== all[0], roll(3) === 0, `t${rolled}`]
      const target = roll(6) === 0 ? undefined : reachable[roll(reachable.length)].id
      const raised = roll(4) === 0 ? EVENTS[event + 1] : undefined
      const guard = guarded ? () => flag.on : undefined
      const ours: TransitionOptions = {
        target,
        reenter,
        guard,
        action: (_e, _w, scope) => logs[0].push(name) && raised && scope.raise(raised),
      }
      const actions = [() => logs[1].push(name), ...(raised ? [raise({ type: raised })] : [])]
      on[0][EVENTS[event]] = [...(on[0][EVENTS[event]] ?? []), ours]
      on[1][EVENTS[event]] = [
        ...(on[1][EVENTS[event]] ?? []),
        { target: target && `#${target}`, reenter, guard, actions },
      ]
    }
    const fuelled = (name: string) => {
      const target = reachable[roll(reachable.length)].id
      const reenter = roll(3) === 0
      const wanted = roll(2) === 0
      const guard = (side: number) => () => flag.fuel[side] > 0 && flag.on === wanted
      const burn = assign(() => ({ fuel: flag.fuel[1]-- }))
      return [
        { target, reenter, guard: guard(0), action: () => logs[0].push(name) && flag.fuel[0]-- },
        // Plain actions run only once XState has settled, which is too late for the guards.
        { target: `#${target}`, reenter, guard: guard(1), actions: [() => logs[1].push(name), burn] },
      ]
    }
    const always = inFirstRegions && type !== 'final' && node !== all[0] && roll(4) === 0 ? fuelled(`always ${id}`) : []
    const written = children.map((child, at) => write(child, inFirstRegions && (at === 0 || type !== 'parallel')))
    const states = (side: number) =>
      children.length > 0 ? Object.fromEntries(children.map((child, at) => [child.id, written[at][side]])) : undefined
    const leaves = completes(node) ? fuelled(`left ${id}`) : []
    const done = (side: number) => () => logs[side].push(`done ${id}`)
    const hooks = node === all[0] ? {} : { entry: () => logs[1].push(`+${id}`), exit: () => logs[1].push(`-${id}`) }
    return [
      {
        type,
        on: on[0],
        states: states(0),
        always: always[0],
        ...(completes(node) && { done: [leaves[0], { action: done(0) }] }),
      },
      {
        id,
        type,
        on: on[1],
        states: states(1),
        initial: type ? undefined : children[0]?.id,
        ...hooks,
        always: always[1],
        ...(completes(node) && { onDone: [leaves[1], { actions: done(1) }] }),
      },
    ]
  }
  return write(grow([], false))
}

test.each(STORAGES)(
  'random machines in %s storage give the traces of XState',
  async (storage) => {
    const dice = fc.array(fc.noBias(fc.nat(1e6)), { minLength: 400, maxLength: 400 })
    const steps = fc.array(fc.tuple(fc.constantFrom(...EVENTS), fc.boolean()), { minLength: 20, maxLength: 30 })
    const property = fc.asyncProperty(dice, steps, async (numbers, events) => {
      const flag = { on: false, fuel: [0, 0] }
      const logs: string[][] = [[], []]
      const [ours, theirs] = generate(numbers, logs, flag)
      const { world, tick, start, log } = await drive(storage, { ...ours, events: EVENTS } as unknown as MachineOptions)
      const actor = createActor(createMachine(theirs as never)).start()
      expect([start, ...logs[0]].join(' ')).toBe(logs[1].splice(0).join(' '))
      logs[0] = log
      for (const [type, on] of events) {
        flag.on = on
        flag.fuel = [3, 3]
        actor.send({ type })
        expect(tick(type)).toBe(logs[1].splice(0).join(' '))
      }
      world.dispose()
    })
    await fc.assert(property, { seed: 5, numRuns: 120, endOnFailure: true })
  },
  60_000,
)
