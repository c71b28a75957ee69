import { createWorld, type Part, type Plugin, Position, type World } from '@murmura/ecs-core'
import { graph, logicNodes, nodeType, optionalSocket, type SocketOutput, socket } from '@murmura/logic-nodes'
import { expect, onTestFinished } from 'vitest'

export const WAITING = 'WAITING'

export async function worldWith(...plugins: Plugin[]): Promise<World> {
  const world = await createWorld({ capacity: 4000, tickRate: 10, plugins: [...plugins, logicNodes()] })
  onTestFinished(() => world.dispose())
  return world
}

/** A node that gives the next of some values in each evaluation, and then stays at the last. */
export function script(...values: unknown[]): SocketOutput<'any'> {
  return nodeType('script', {
    kind: 'parameter',
    inputs: { unused: socket('number', 0) },
    outputs: { out: 'any' },
    setup:
      ({ outputs, age }) =>
      (lane, owner) => {
        const value = values[Math.min(age(owner), values.length - 1)]
        if (value !== WAITING) outputs.out.write(lane, value as never)
      },
  })()
}

/** Conditions from a picture of them, such as `'-x--x'`. */
export const beats = (picture: string) => script(...[...picture].map((mark) => mark === 'x'))

let graphs = 0

interface RigOptions {
  plugins?: Plugin[]
  parts?: Part[]
  before?(world: World): void
}

/** Gives one entity a graph, and records the outputs that `build` returns. The graph's starting tick is over. */
export async function rig(build: (owner: SocketOutput<'object'>) => unknown, options: RigOptions = {}) {
  const logs: any[][] = []
  const made = graph(`Rig ${++graphs}`, (owner) => {
    for (const value of [build(owner) ?? []].flat()) {
      const log: unknown[] = []
      logs.push(log)
      nodeType('watch', {
        kind: 'action',
        inputs: { value: optionalSocket('any') },
        setup:
          ({ inputs }) =>
          (lane) =>
            log.push(inputs.value.waits(lane) ? WAITING : inputs.value.value(lane)),
      })({ value: value as SocketOutput })
    }
  })
  const world = await worldWith(...(options.plugins ?? []))
  options.before?.(world)
  const owner = world.spawn(Position, options.parts ?? [], made)
  world.step()
  return {
    world,
    owner,
    graph: made,
    logs,
    /** Steps, and gives the last value of each output. */
    step(ticks = 1): any[] {
      world.step(ticks)
      return logs.map((log) => log.at(-1))
    },
    /** Steps, and gives a picture of one output so far. */
    picture(ticks: number, output = 0): string {
      world.step(ticks)
      return logs[output].map((value) => (value === WAITING ? '?' : value ? 'x' : '-')).join('')
    },
    position: (entity = owner) => world.get(entity, Position),
  }
}

/** The values of some outputs in the first evaluation. */
export async function valuesOf(build: Parameters<typeof rig>[0], options?: RigOptions): Promise<any[]> {
  return (await rig(build, options)).step()
}

/** Matches a vector to two decimals. */
export const near = (x: number, y: number, z: number) => ({
  x: expect.closeTo(x, 2),
  y: expect.closeTo(y, 2),
  z: expect.closeTo(z, 2),
})
