import { parseFloorPlan } from '@murmura/crowd'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { areaOf, box, collection, extent, floorArea, polygon, readWkt } from './support.ts'

const ROOM = polygon(box(0, 0, 10, 6))
const withParts = (...parts) => collection(...parts.map((members) => collection(...members)))

describe('WKT', () => {
  test.each([
    ROOM,
    collection(ROOM),
    withParts([ROOM], [], [], [], []),
    'polygon((0 0,0 6,\r\n\t10. 6e0,+10 3,10 .0,0 0));\r\n',
    'SRID=25832;POLYGON Z ((0 0 1, 10 0 1, 10 6 1, 0 6 1))',
    'MULTIPOLYGON (((0 0, 6 0, 6 6, 0 6, 0 0)), ((4 0, 10 0, 10 6, 4 6, 4 0)))',
    `${polygon(box(0, 0, 5, 6))}\n${polygon(box(5, 0, 10, 6))}\n`,
    'LINESTRING (0 0, 10 0, 10 6, 0 6, 0 0)',
  ])('reads %j as the same room', async (text) => {
    const read = await readWkt(new TextEncoder().encode(text))
    expect(read.plan.outline.toSorted()).toEqual(box(0, 0, 10, 6).toSorted())
    expect(read).toMatchObject({ exits: [], starts: [], origin: [0, 0], units: 'm', warnings: [] })
  })

  test("reads the five parts of JuPedSim's converter", async () => {
    const read = await readWkt(
      withParts(
        [polygon(box(0, 0, 10, 6), box(4, 2, 5, 3))],
        [polygon(box(9, 0, 10, 1)), polygon(box(9, 5, 10, 6))],
        [polygon(box(0, 0, 2, 2)), polygon(box(0, 4, 2, 6))],
        ['POINT (7 3)', 'POLYGON ((2 3, 3 2, 4 3, 3 4, 2 3))'],
        ['LINESTRING (1 1, 7 3, 9.5 5.5)'],
      ),
    )
    expect(read.plan.holes.map(extent)).toEqual([[4, 2, 5, 3]])
    expect(read.exits.map(extent)).toEqual([
      [9, 0, 10, 1],
      [9, 5, 10, 6],
    ])
    expect(read.starts.map(({ exit }) => exit)).toEqual([1, undefined])
    expect(read.waypoints).toEqual([
      { point: [7, 3], radius: 0.5 },
      { point: [3, 3], radius: 1 },
    ])
  })

  test.each([
    ['POLYGON ((0 0, 4 0,\n 4 x, 0 0))', /a\.wkt:2:4: "X" is neither a number/],
    ['POLYGON ((0 0, 4 0, 4 4', /a\.wkt:1:10: this bracket is never closed/],
    ['POLYGON ((0 0, −4 0, 4 4))', /typographic dash/],
    ['\nPOLYGON ((0 0,\n4,5 0, 4 4))', /a\.wkt:3: .*decimal points/],
    ['CURVEPOLYGON (CIRCULARSTRING (0 0, 4 0, 0 0))', /curves as straight lines/],
    [polygon(Array.from({ length: 5000 }, (_, at) => [(at * 37) % 101, (at * 59) % 103])), /corners in order/],
    ['POLYGON EMPTY', /no walkable area/],
    ['POLYGON ((0 0, 5 5, 9 9, 0 0))', /no room to stand/],
    [withParts([ROOM], [], [], [], [], []), /has 6 parts/],
    ['GEOMETRYCOLLECTION ('.repeat(100_000), /nested more than 64 deep/],
    [`POLYGON ((${'1 2, '.repeat(100_000)}1 2))`, /over 10000 items/],
    [
      `POLYGON (${'(1 2, 3 4, 5 6, 1 2), '.repeat(60_000).replace(/(.{22000})/g, '$1(1 2)), POLYGON (')}`,
      /200000 points/,
    ],
  ])('refuses bad text %#', (text, message) => expect(readWkt(text)).rejects.toThrow(message))
})

describe('the floor', () => {
  test.each([
    ['repeated points and a spike', 'POLYGON ((0 0, 0 0, 10 0, 10 3, 14 3, 10 3, 10 6, 0 6, 0 6))', 60],
    ['a keyhole', 'POLYGON ((0 0, 10 0, 10 6, 0 6, 0 3, 4 3, 4 4, 6 4, 6 2, 4 2, 4 3, 0 3, 0 0))', 56],
    [
      'a hole that touches the outline',
      polygon(box(0, 0, 10, 6), [
        [5, 0],
        [6, 2],
        [4, 2],
      ]),
      58,
    ],
    ['holes that touch at a corner', polygon(box(0, 0, 10, 6), box(2, 2, 3, 3), box(3, 3, 4, 4)), 58],
    ['holes that overlap and stick out', polygon(box(0, 0, 10, 6), box(2, 2, 4, 4), box(3, 3, 5, 9)), 51],
    ['a sliver beside a hole', polygon(box(0, 0, 10, 6), box(2, 0.0005, 4, 2)), 56],
    ['a crossed corner', 'POLYGON ((0 0, 10.05 0, 10 -0.05, 10 6, 0 6, 0 0))', 60],
    ['a speck far away', collection(ROOM, polygon(box(5000, 50, 5000.01, 50.01))), 60],
  ])('loads with %s', async (_, text, area) => expect(floorArea(await readWkt(text))).toBeCloseTo(area, 1))

  test('keeps a wall of 2 mm', async () => {
    const { plan } = await readWkt(polygon(box(0, 0, 10, 6), box(5, 1, 5.002, 5)))
    expect(plan.holes.map(areaOf)).toEqual([expect.closeTo(0.008, 4)])
  })

  test('is an error in pieces, which are listed where the file has them', async () => {
    const far = collection(polygon(box(5000, 0, 5010, 6)), polygon(box(5010.2, 0, 5014.2, 5)))
    await expect(readWkt(far)).rejects.toThrow(/in 2 pieces that are not connected: 60 m² at \(50.*20 m² at \(501/)
    await expect(readWkt(collection(ROOM, polygon(box(10, 6, 14, 9))))).rejects.toThrow(/2 pieces/)
  })

  test('must be under its exits and starts', async () => {
    const [inside, outside] = [polygon(box(9, 0, 11, 1)), polygon(box(10, 0, 11, 1))]
    const read = await readWkt(withParts([ROOM], [outside, inside]))
    expect(read.exits.map(extent)).toEqual([[9, 0, 11, 1]])
    expect(read.warnings).toEqual([expect.stringMatching(/at \(10, 0\) is an exit that lies off the floor/)])
    await expect(readWkt(withParts([ROOM], [outside]))).rejects.toThrow(/off the floor, and there is no other/)
    await expect(readWkt(withParts([ROOM], [inside], [outside]))).rejects.toThrow(/start area that lies off the floor/)
  })

  test('is the exact union of rooms that touch and overlap, at any angle and place', async () => {
    const room = fc.tuple(fc.nat(99), fc.nat(99), fc.integer({ min: 1, max: 4 }), fc.integer({ min: 1, max: 4 }))
    const rooms = fc.array(room, { minLength: 2, maxLength: 12, size: 'max' })
    const turned = fc.asyncProperty(rooms, fc.nat(359), fc.constantFrom(0, 5e6), async (sizes, degrees, shift) => {
      const cells = new Map([['0,0', [0, 0]]])
      const boxes = [box(0, 0, 1, 1)]
      for (const [pick, side, width, depth] of sizes) {
        const [x, y] = [...cells.values()][pick % cells.size]
        const [left, top] = [
          [x + 1, y],
          [x, y + 1],
          [x - width, y],
          [x, y - depth],
        ][side % 4]
        boxes.push(box(left, top, left + width, top + depth))
        for (let at = 0; at < width * depth; at++) {
          const cell = [left + (at % width), top + Math.floor(at / width)]
          cells.set(String(cell), cell)
        }
      }
      const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)]
      const turn = ([x, y]) => [x * cos - y * sin + shift, x * sin + y * cos + shift]
      const read = await readWkt(collection(...boxes.map((each) => polygon(each.map(turn)))))
      expect(floorArea(read)).toBeCloseTo(cells.size, 1)
      for (const hole of read.plan.holes) expect(areaOf(hole)).toBeGreaterThan(0.9)
    })
    await fc.assert(turned, { seed: 1, numRuns: 150 })
  })

  test('loads any scribble round a room, or says that it is in pieces', async () => {
    const scribble = fc.array(fc.tuple(fc.nat(8), fc.nat(8)), { minLength: 3, maxLength: 9 })
    const holes = fc.asyncProperty(fc.array(scribble, { maxLength: 4 }), async (rings) => {
      const read = await readWkt(polygon(box(0, 0, 12, 12), ...rings)).catch((error) => error)
      if (read instanceof Error) expect(read.message).toMatch(/pieces that are not connected/)
      else expect(floorArea(read)).toBeGreaterThan(79.9)
    })
    await fc.assert(holes, { seed: 1, numRuns: 200 })
  })
})

describe('units and origin', () => {
  test('map coordinates lose an origin and no precision', async () => {
    const read = await readWkt(polygon(box(395000.25, 5268000.125, 395010.25, 5268006.125)))
    expect(read.origin).toEqual([395000, 5268000])
    expect(read.plan.outline).toContainEqual([0.25, 0.125])
  })

  test('an unlikely size gets a warning, and the option settles it', async () => {
    const text = polygon(box(0, 0, 10_000, 6000))
    expect((await readWkt(text)).warnings).toEqual([expect.stringMatching(/10000 m across.*"units"/)])
    const read = await readWkt(text, { units: 'mm' })
    expect([floorArea(read), read.warnings]).toEqual([60, []])
    await expect(readWkt(polygon(box(0, 0, 300_000, 6000)))).rejects.toThrow(/300 km across.*"units"/)
    await expect(readWkt(text, { units: 'degrees' })).rejects.toThrow(/not a longitude/)
  })
})

test('the plan is named after its file, and bad options and other files are refused', async () => {
  expect((await parseFloorPlan(ROOM, { file: 'plans/a.txt' })).plan.name).toBe('a.txt')
  expect((await parseFloorPlan(ROOM, { name: 'Hall' })).plan.name).toBe('Hall')
  await expect(readWkt(ROOM, { unit: 'm' })).rejects.toThrow(/Did you mean "units"/)
  await expect(readWkt(ROOM, { units: 'yards' })).rejects.toThrow(/"units" cannot be "yards". Choose from: m, mm/)
  await expect(readWkt(ROOM, { maxBytes: 10 })).rejects.toThrow(/over the limit of 10/)
  await expect(parseFloorPlan('<svg/>')).rejects.toThrow(/not WKT, DXF or GeoJSON/)
})
