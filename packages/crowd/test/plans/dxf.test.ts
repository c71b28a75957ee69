import { parseFloorPlan } from '@murmura/crowd'
import { expect, test } from 'vitest'
import { areaOf, box, extent, floorArea } from './support.ts'

const [FLOOR, SOLID, EXITS, STARTS] = ['walkablearea', 'obstacles', 'exits', 'distributions'].map(
  (name) => `jps-${name}`,
)

const at = ([x, y, bulge]) => [10, x, 20, y, ...(bulge ? [42, bulge] : [])]
const polyline = (layer, points, closed = 1) => [0, 'LWPOLYLINE', 8, layer, 70, closed, ...points.flatMap(at)]
const line = (layer, from, [x, y]) => [0, 'LINE', 8, layer, ...at(from), 11, x, 21, y]
const circle = (layer, centre, radius) => [0, 'CIRCLE', 8, layer, ...at(centre), 40, radius]
const text = (point, words) => [0, 'MTEXT', 8, 'jps-parameters', ...at(point), 1, words]
const insert = (layer, name, point, ...more) => [0, 'INSERT', 8, layer, 2, name, ...at(point), ...more]
const block = (name, base, ...entities) => [0, 'BLOCK', 2, name, ...at(base), ...entities.flat(), 0, 'ENDBLK']
const layer = (name, flags, colour) => [0, 'LAYER', 2, name, 70, flags, 62, colour]
const section = (name, pairs) => [0, 'SECTION', 2, name, ...pairs, 0, 'ENDSEC']

function drawing(entities, { units = 6, blocks = [], layers = [] } = {}) {
  return [
    ...section('HEADER', [9, '$INSUNITS', 70, units]),
    ...section('TABLES', [0, 'TABLE', 2, 'LAYER', ...layers.flat(), 0, 'ENDTAB']),
    ...section('BLOCKS', blocks.flat()),
    ...section('ENTITIES', entities.flat()),
    ...[0, 'EOF'],
  ].join('\n')
}

const ROOM = polyline(FLOOR, box(0, 0, 10, 6))
const read = (entities, parts, options) => parseFloorPlan(drawing(entities, parts), { file: 'a.dxf', ...options })
const holesOf = ({ plan }) => plan.holes.map(extent).sort()

test('reads every layer', async () => {
  const plan = await read([
    polyline('Walkable Area', box(0, 0, 10, 6)),
    circle('JPS-Obstacles', [5, 3], 0.5),
    line('jps-walls', [3, 0], [3, 2]),
    polyline(EXITS, box(9, 0, 10, 1)),
    polyline(EXITS, [...box(9, 5, 10, 6), [9, 5]], 0),
    polyline(STARTS, box(0, 0, 2, 2)),
    polyline(STARTS, box(0, 4, 2, 6)),
    text([1, 5], 'number=20\\Pradius=0.2'),
    text([2.3, 1], '\\A1;{\\fArial|b0|i0;Number = 3}\\P\\pxqc;v0=1,1'),
    circle('jps-waypoints', [7, 3], 0.8),
    polyline(
      'jps-journeys',
      [
        [1, 1],
        [7, 3],
        [9.5, 5.5],
      ],
      0,
    ),
    line('jps-journeys', [9.5, 0.5], [1, 5]),
    polyline('furniture', box(6, 1, 7, 2)),
  ])
  expect(holesOf(plan)).toEqual([[4.5, 2.5, 5.5, 3.5]])
  expect(plan.plan.holes[0].length).toBeLessThan(40)
  expect(plan.plan.walls).toEqual([
    [
      [3, 0],
      [3, 2],
    ],
  ])
  expect(plan.starts.map(({ area, ...people }) => people)).toEqual([
    { count: 3, speed: 1.1, exit: 1 },
    { count: 20, radius: 0.2, exit: 0 },
  ])
  expect(plan.waypoints).toEqual([{ point: [7, 3], radius: 0.8 }])
  expect(plan.warnings).toEqual([])
})

test('an outline may be an old polyline, have arcs, or be loose lines and arcs in any order', async () => {
  const vertices = box(0, 0, 10, 6).flatMap((point) => [0, 'VERTEX', ...at(point)])
  expect(floorArea(await read([[0, 'POLYLINE', 8, FLOOR, 70, 1, ...vertices, 0, 'SEQEND']]))).toBe(60)
  const bulged = await read([
    polyline(FLOOR, [
      [0, 0],
      [10, 0, 1],
      [10, 6],
      [0, 6],
    ]),
  ])
  const loose = await read([
    line(FLOOR, [0, 0], [10, 0]),
    line(FLOOR, [0, 6], [10, 6]),
    line(FLOOR, [0, 6], [-3, 9]),
    [0, 'ARC', 8, FLOOR, ...at([10, 3]), 40, 3, 50, 270, 51, 90],
    line(FLOOR, [0, 6.001], [0, 0]),
    line(FLOOR, [10, 0], [0, 0]),
    line(FLOOR, [10, 0], [10, 6]),
  ])
  for (const plan of [bulged, loose]) expect(floorArea(plan)).toBeCloseTo(60 + 4.5 * Math.PI, 0.9)
  expect(loose.warnings).toEqual([expect.stringMatching(/LINE at \(0, 6\) on layer "jps-walkablearea" encloses no/)])
  const open = await read([polyline(FLOOR, box(0, 0, 10, 6), 0)])
  expect([floorArea(open), open.warnings]).toEqual([60, [expect.stringMatching(/is not closed/)]])
})

test('blocks are moved, turned, scaled, repeated and nested, and keep their own layers', async () => {
  const blocks = [
    block('TABLE', [1, 1], polyline('0', box(1, 1, 2, 1.5)), polyline('notes', box(0, 0, 3, 3))),
    block('Row', [0, 0], insert('0', 'TABLE', [1, 0], 70, 2, 44, 2)),
    block('Door', [0, 0], polyline(EXITS, box(0, 0, 1, 1))),
  ]
  const inserts = [
    insert(SOLID, 'TABLE', [2, 1], 41, 2, 50, 90),
    insert(SOLID, 'Row', [4, 4]),
    insert('0', 'Door', [9, 0]),
    [...polyline(SOLID, box(-6, 1, -5, 2)), 230, -1],
  ]
  const plan = await read([ROOM, ...inserts], { blocks })
  expect(holesOf(plan)).toEqual([
    [1.5, 1, 2, 3],
    [5, 1, 6, 2],
    [5, 4, 6, 4.5],
    [7, 4, 8, 4.5],
  ])
  expect(plan.exits.map(extent)).toEqual([[9, 0, 10, 1]])
})

test('blocks on the walkable layer are the floor only if nothing else is', async () => {
  const blocks = [block('Sign', [0, 0], polyline('0', box(0, 0, 3, 3)))]
  const signs = [insert(FLOOR, 'Sign', [20, 0])]
  const plan = await read([ROOM, ...signs], { blocks })
  expect([floorArea(plan), plan.warnings]).toEqual([60, [expect.stringMatching(/blocks on layer .* are left out/)]])
  expect(floorArea(await read(signs, { blocks }))).toBe(9)
})

test('what is hidden or on paper is left out', async () => {
  const layers = [layer('old obstacles', 1, 7), layer('obstacles 2', 0, -7)]
  const pillar = (name) => circle(name, [5, 3], 1)
  const unseen = [pillar('Old Obstacles'), pillar('obstacles 2'), [...pillar(SOLID), 60, 1], [...pillar(SOLID), 67, 1]]
  const plan = await read([ROOM, ...unseen], { layers })
  expect([floorArea(plan), plan.warnings.length]).toEqual([60, 2])
  await expect(read([ROOM], { layers: [layer(FLOOR, 0, -1)] })).rejects.toThrow(/which is hidden/)
})

test('other layer names need the option', async () => {
  const entities = [polyline('A-FLOR', box(0, 0, 10, 6)), circle('A-COLS', [5, 3], 1)]
  await expect(read(entities)).rejects.toThrow(/"jps-walkablearea".*in use are "A-FLOR", "A-COLS"/)
  const plan = await read(entities, {}, { layers: { walkable: 'a-flor', obstacles: ['A-COLS', 'A-COLZ'] } })
  expect(holesOf(plan)).toEqual([[4, 2, 6, 4]])
  expect(plan.warnings).toEqual([expect.stringMatching(/nothing on a layer "A-COLZ". Did you mean "A-COLS"/)])
})

test.each([
  [4, 1000, 'mm', 0],
  [2, 1 / 0.3048, 'ft', 0],
  [0, 1, 'm', 0],
  [4, 1, 'm', 1],
  [1, 1, 'm', 1],
  [0, 1000, 'mm', 1],
  [6, 1000, 'mm', 1],
])('$INSUNITS %i, drawn at %d to the metre, is read in %s', async (code, scale, units, warnings) => {
  const plan = await read([polyline(FLOOR, box(0, 0, 10 * scale, 6 * scale))], { units: code })
  expect([floorArea(plan), plan.units, plan.warnings.length]).toEqual([60, units, warnings])
})

test('a part that obstacles cut off is an error unless nobody would be there', async () => {
  const wall = (x) => polyline(SOLID, box(x, -1, x + 0.2, 7))
  const start = (x) => polyline(STARTS, box(x, 1, x + 1, 2))
  await expect(read([ROOM, wall(6)])).rejects.toThrow(/obstacles cut the walkable area into 2 pieces.*36 m²/)
  await expect(read([ROOM, wall(6), start(1), start(8)])).rejects.toThrow(/2 pieces/)
  await expect(read([ROOM, polyline(SOLID, box(0, 0, 10, 6))])).rejects.toThrow(/cover all/)
  const plan = await read([ROOM, wall(6), start(8)])
  expect(extent(plan.plan.outline)).toEqual([6.2, 0, 10, 6])
  expect(plan.warnings).toEqual([expect.stringMatching(/left out: 36 m²/)])
  expect(floorArea(await read([ROOM, wall(0.2)]))).toBeCloseTo(57.6)
})

test('a start area that crosses itself shares its count out', async () => {
  const { starts } = await read([
    ROOM,
    polyline(STARTS, [
      [0, 0],
      [4, 4],
      [4, 0],
      [0, 4],
    ]),
    text([1, 2], 'number=7'),
  ])
  expect(starts.map(({ area }) => areaOf(area))).toEqual([4, 4])
  expect(starts.map(({ count }) => count)).toEqual([4, 3])
})

test('texts and journeys that cannot be used are reported', async () => {
  const start = polyline(STARTS, box(0, 0, 2, 2))
  const strays = [text([1, 1], 'numbr=4'), text([8, 4], 'number=4'), line('jps-journeys', [1, 1], [5, 5])]
  expect((await read([ROOM, start, ...strays, [0, 'HATCH', 8, SOLID]])).warnings).toEqual(
    [/Did you mean "number"/, /HATCH .* is not read/, /in no start area/, /does not lead/].map((each) =>
      expect.stringMatching(each),
    ),
  )
  await expect(read([ROOM, start, text([1, 1], 'number=many')])).rejects.toThrow(/MTEXT at \(1, 1\).*"number".*"many"/)
  await expect(read([ROOM, start, text([1, 1], 'number=2'), text([1, 1], 'number=3')])).rejects.toThrow(/contradicts/)
})

test('damaged, binary and endless drawings are refused', async () => {
  const whole = drawing([ROOM])
  const parse = (source) => parseFloorPlan(source, { file: 'a.dxf' })
  expect(floorArea(await parse(`\n999\nby hand\n${whole.replaceAll('\n', ' \r\n')}\n\n`))).toBe(60)
  await expect(parse(whole.slice(0, -20))).rejects.toThrow(/cut short/)
  await expect(parse(whole.replace('20\n6', '20\n6,5'))).rejects.toThrow(/a\.dxf:\d+: expected a number.*"6,5"/)
  await expect(parse(whole.replace('2\nTABLES', 'TABLES'))).rejects.toThrow(/a\.dxf:13: expected a DXF group code/)
  await expect(parse(new TextEncoder().encode('AutoCAD Binary DXF\r\n\x1a\0'))).rejects.toThrow(/Save it as ASCII DXF/)
  const loop = [block('A', [0, 0], insert('0', 'A', [1, 1]))]
  await expect(read([ROOM, insert('0', 'A', [0, 0])], { blocks: loop })).rejects.toThrow(/"A" contains itself/)
  const array = insert('0', 'A', [0, 0], 70, 30_000, 71, 30_000)
  await expect(read([ROOM, array], { blocks: [block('A', [0, 0])] })).rejects.toThrow(/over 2000000 entities/)
})

test('a block has its own scale and spacing along each axis', async () => {
  const blocks = [block('Seat', [1, 2], polyline('0', box(1, 2, 1.5, 2.25)))]
  const seats = insert(SOLID, 'Seat', [1, 1], 41, 2, 42, 3, 70, 2, 71, 2, 44, 4, 45, 2)
  const corners = [
    [1, 1],
    [1, 3],
    [5, 1],
    [5, 3],
  ]
  expect(holesOf(await read([ROOM, seats], { blocks }))).toEqual(corners.map(([x, z]) => [x, z, x + 1, z + 0.75]))
})
