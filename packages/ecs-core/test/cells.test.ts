import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  Cells,
  cells,
  checkReplay,
  createWorld,
  loadWorld,
  Position,
  saveWorld,
  scenario,
  system,
  tag,
} from '../src/index.ts'

const small = (most) => fc.integer({ min: 0, max: most })

test('cells agree with a plain map of who is where, through moves, despawns and restores', async () => {
  const steps = fc.array(
    fc.tuple(fc.constantFrom('put', 'put', 'put', 'remove', 'despawn', 'save', 'restore'), small(7), small(99)),
    { size: 'medium' },
  )
  const property = fc.asyncProperty(
    small(5),
    small(5),
    fc.boolean(),
    small(4),
    steps,
    async (across, down, wrap, radius, acts) => {
      const [columns, rows] = [across + 1, down + 1]
      const world = await createWorld({ capacity: 8, plugins: [cells({ columns, rows, wrap })] })
      const space = world.use(Cells)
      world.spawnMany(8, Position)
      let where = new Map<number, number>()
      let saved = { snapshot: world.snapshot(), where: new Map(where) }
      for (const [act, index, place] of acts) {
        const [entity, cell] = [index + 1, place % space.count]
        if (act === 'save') saved = { snapshot: world.snapshot(), where: new Map(where) }
        else if (act === 'restore') {
          world.restore(saved.snapshot)
          where = new Map(saved.where)
        } else if (act === 'put') {
          space.put(entity, cell)
          where.set(entity, cell)
        } else {
          if (act === 'remove') space.remove(entity)
          else if (world.despawn(entity)) world.spawn(Position)
          where.delete(entity)
        }
      }
      const gap = (from, to, size) => Math.min(Math.abs(from - to), wrap ? size - Math.abs(from - to) : Infinity)
      const isNear = (from, to, shape) => {
        const gaps = [gap(from % columns, to % columns, columns), gap(space.row(from), space.row(to), rows)]
        return (shape === 'square' ? Math.max(...gaps) : gaps[0] + gaps[1]) <= radius
      }
      const all = Array.from({ length: columns * rows }, (_, cell) => cell)
      const placed = [...where.keys()].sort()
      expect(space.emptyCount).toBe(all.length - new Set(where.values()).size)
      expect(all.map((cell) => [...space.occupants(cell)])).toEqual(
        all.map((cell) => placed.filter((e) => where.get(e) === cell)),
      )
      for (const [entity, cell] of where) {
        expect(world.get(entity, Position)).toEqual({ x: space.column(cell), y: space.row(cell), z: 0 })
        for (const shape of ['square', 'diamond']) {
          expect([...space.around(cell, radius, shape)]).toEqual(
            all.filter((each) => each !== cell && isNear(cell, each, shape)),
          )
          expect([...space.neighbors(entity, radius, shape)]).toEqual(
            placed.filter((e) => e !== entity && isNear(cell, where.get(e), shape)),
          )
        }
      }
      expect(space.at(-1, rows)).toBe(wrap ? columns - 1 : undefined)
    },
  )
  await fc.assert(property, { seed: 1, numRuns: 80 })
})

test.each([3, 20])('each of %i empty cells is as likely as the next', async (empty) => {
  const world = await createWorld({ plugins: [cells({ columns: 6, rows: 5 })] })
  const space = world.use(Cells)
  while (space.emptyCount > empty) space.put(world.spawn(), space.randomEmpty(world.random()))
  const draws = Array.from({ length: 30 }, () => 0)
  for (let draw = 0; draw < 400 * empty; draw++) draws[space.randomEmpty(world.random())]++
  expect(draws.map((count) => Math.round(count / 400))).toEqual(draws.map((_, cell) => Number(space.isEmpty(cell))))
  while (space.emptyCount > 0) space.put(world.spawn(), space.randomEmpty(world.random()))
  expect(() => space.randomEmpty(world.random())).toThrow('all 30 cells are taken')
})

const Sheep = tag('Sheep')
const graze = system('graze', (world) => {
  const [field, random] = [world.use(Cells), world.random()]
  const grass = field.values('grass')
  return () => {
    for (const sheep of random.shuffle(world.query(Sheep).ids().slice())) {
      field.put(sheep, random.pick(field.around(field.cellOf(sheep))))
      grass[field.cellOf(sheep)] /= 2
      if (field.neighbors(sheep).length < 4) continue
      world.despawn(sheep)
      field.put(world.spawn(Sheep), field.randomEmpty(random))
    }
  }
})
const pasture = (columns) => ({
  plugins: [cells({ columns, rows: 48 / columns, values: { grass: 1 } })],
  systems: [graze],
})
const flock = (world) => {
  for (const sheep of world.spawnMany(15, Sheep)) world.use(Cells).put(sheep, sheep)
}

test('cells replay, and are saved with their values', async () => {
  await checkReplay(scenario('pasture', { ticks: 30, world: pasture(8), setup: flock }))
  const [world, copy, turned] = await Promise.all([8, 8, 6].map((columns) => createWorld(pasture(columns))))
  flock(world)
  world.step(5)
  const grass = copy.use(Cells).values('grass')
  loadWorld(copy, saveWorld(world))
  expect(() => loadWorld(turned, saveWorld(world))).toThrow('"8 by 6", and this world\'s "6 by 8"')
  for (const each of [world, copy]) each.step(5)
  expect([copy.hash(), grass]).toEqual([world.hash(), world.use(Cells).values('grass')])
  expect(Math.min(...grass)).toBeLessThan(1)
})

test('a mistake with cells is named, and changes nothing', async () => {
  const world = await createWorld(pasture(8))
  const [space, sheep] = [world.use(Cells), world.spawn(Sheep)]
  const hash = world.hash()
  expect(() => space.put(sheep, space.at(8, 0))).toThrow(
    'cells.put: the cell must be a whole number, at least 0, at most 47',
  )
  expect(() => space.put(99, 0)).toThrow('99')
  expect(() => space.neighbors(sheep)).toThrow('entity 1 is in no cell')
  expect(() => space.values('gras')).toThrow('Did you mean "grass"?')
  expect(() => cells({ columns: 1e5, rows: 1e5 })).toThrow('columns times rows')
  expect([world.hash(), space.emptyCount]).toEqual([hash, 48])
})

test('a shuffle gives every order equally often, and leaves a query alone', async () => {
  const world = await createWorld()
  const counts = {}
  for (let draw = 0; draw < 6000; draw++) {
    const order = world.random().shuffle([1, 2, 3]).join('')
    counts[order] = (counts[order] ?? 0) + 1
  }
  expect(Object.values(counts).map((count) => Math.abs(count - 1000) < 90)).toEqual(Array(6).fill(true))
  world.spawnMany(3, Sheep)
  expect(() => world.random().shuffle(world.store(Position).x)).toThrow('slice()')
  expect(() => world.random().shuffle('abc')).toThrow('needs an array')
})

test.each(['remove', 'put'])(
  'a listener that calls %s for a dying occupant leaves the cells in order',
  async (method) => {
    const world = await createWorld(pasture(8))
    const space = world.use(Cells)
    const Late = tag('Wolf')
    for (const component of [Sheep, Late])
      world.onRemove(component, (entity) => space.has(entity) && space[method](entity, 9))
    const [first, second, third] = world.spawnMany(3, Sheep)
    for (const entity of [first, second, third]) space.put(entity, entity === third ? 6 : 5)
    world.add(third, Late)
    world.despawn(second)
    world.despawn(third)
    expect([[...space.occupants(5)], space.isEmpty(9), space.emptyCount]).toEqual([[first], true, 47])
  },
)
