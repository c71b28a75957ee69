import { parseFloorPlan } from '@murmura/crowd'
import { expect, test } from 'vitest'
import { box, extent, floorArea } from './support.ts'

const feature = (properties, type, coordinates) => ({ type: 'Feature', properties, geometry: { type, coordinates } })
const area = (properties, ...corners) => feature(properties, 'Polygon', [box(...corners)])
const parse = (value, options) => parseFloorPlan(JSON.stringify(value, null, 1), { file: 'a.geojson', ...options })
const read = (features, more, options) => parse({ type: 'FeatureCollection', features, ...more }, options)
const ROOM = area(null, 0, 0, 10, 6)

test('a bare geometry or feature is the floor', async () => {
  for (const value of [ROOM, ROOM.geometry]) expect(floorArea(await parse(value))).toBe(60)
})

test('properties say what each feature is', async () => {
  const plan = await read([
    ROOM,
    area({ Type: 'Obstacle', count: null }, 4, 2, 5, 3),
    feature({ kind: 'column', radius: 0.5 }, 'Point', [7, 1, 0]),
    feature({ role: 'wall' }, 'LineString', [
      [3, 0],
      [3, 2],
    ]),
    area({ name: 'Exit 1' }, 9, 0, 10, 1),
    feature({ layer: 'jps-exits', name: 'north' }, 'LineString', [
      [7, 6],
      [8, 6],
    ]),
    feature({ role: 'start', count: '9', speed: 1.1, exit: 'north' }, 'MultiPolygon', [
      [box(0, 0, 2, 2)],
      [box(0, 4, 1, 6)],
    ]),
    feature({ role: 'waypoint', radius: 1 }, 'Point', [7, 3]),
    { type: 'Feature', properties: {}, geometry: null },
  ])
  expect(plan.plan.holes.map(extent).sort()).toEqual([
    [4, 2, 5, 3],
    [6.5, 0.5, 7.5, 1.5],
  ])
  expect(plan.plan.walls).toEqual([
    [
      [3, 0],
      [3, 2],
    ],
  ])
  expect(plan.exits.map(extent)).toEqual([
    [9, 0, 10, 1],
    [7, 5.6, 8, 6.4],
  ])
  expect(plan.starts.map(({ area, ...people }) => people)).toEqual([
    { count: 6, speed: 1.1, exit: 1 },
    { count: 3, speed: 1.1, exit: 1 },
  ])
  expect(plan).toMatchObject({ waypoints: [{ point: [7, 3], radius: 1 }], warnings: [] })
})

test('rooms with and without a telling name are all floor', async () => {
  const rooms = [area({ name: 'Lobby' }, 0, 0, 5, 6), area({ name: 'Room 2' }, 5, 0, 10, 6)]
  const plan = await read([...rooms, area({ obstacle: true }, 1, 1, 2, 2)])
  expect([floorArea(plan), plan.warnings]).toEqual([59, []])
})

test('a feature of no known role is reported', async () => {
  for (const features of [
    [ROOM, area({ role: 'exti' }, 9, 0, 12, 1)],
    [area({ role: 'room' }, 0, 0, 10, 6), area({ type: 'lawn' }, 9, 0, 12, 1)],
  ]) {
    const plan = await read(features)
    expect([floorArea(plan), plan.warnings]).toEqual([60, [expect.stringMatching(/a\.geojson:\d+.*no known role/)]])
  }
})

test('longitude and latitude become metres east and north', async () => {
  // At 60 degrees, a degree is 55,800 m of longitude and 111,412 m of latitude.
  const plan = await read([
    area({}, 10, 60, 10.001, 60.0005),
    area({ role: 'exit' }, 10.0009, 60.0004, 10.001, 60.0005),
  ])
  expect(plan).toMatchObject({ origin: [10, 60], units: 'degrees', warnings: [] })
  expect(extent(plan.plan.outline)).toEqual([0, 0, 55.8, 55.71])
  expect(extent(plan.exits[0])).toEqual([50.22, 44.56, 55.8, 55.71])
})

test('projected coordinates get an origin, and Web Mercator a warning', async () => {
  const inSystem = (code) => ({ crs: { type: 'name', properties: { name: `urn:ogc:def:crs:EPSG::${code}` } } })
  const far = [area({}, 500_000, 5_400_000, 500_010, 5_400_006)]
  expect(await read(far, inSystem(25832))).toMatchObject({ origin: [500_000, 5_400_000], warnings: [] })
  expect((await read(far, inSystem(3857))).warnings).toEqual([expect.stringMatching(/Web Mercator/)])
})

test.each([
  [[area({ role: 'exit' }, 0, 0, 1, 1)], /no walkable area/],
  [[feature({}, 'Polygon', box(0, 0, 5, 5))], /a\.geojson:11:7: a position must be two numbers/],
  [[feature({}, 'Polygone', [])], /Did you mean "Polygon"/],
  [[ROOM, area({ role: 'start', count: 2.5 }, 0, 0, 1, 1)], /a\.geojson:\d+:\d+: "count"/],
  [[ROOM, area({ role: 'start', exit: 'west' }, 0, 0, 1, 1)], /names the exit "west"/],
  [[area({ level: 0 }, 0, 0, 9, 9), area({ level: 1 }, 0, 0, 9, 9)], /on 2 levels/],
  [[{ ...ROOM, type: 'FEATURE' }], /"type" must be "Feature"/],
  [[null], /not GeoJSON/],
])('refuses bad features %#', (features, message) => expect(read(features)).rejects.toThrow(message))
