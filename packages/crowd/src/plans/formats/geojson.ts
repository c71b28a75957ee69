import { MurmuraError } from '@murmura/ecs-core'
import { checkNumber, show } from '@murmura/ecs-core/base'
import { type JsonDocument, type JsonPath, readJson } from '@murmura/formats/files'
import { type Drawing, type Figure, noFigures, type Reading } from '../drawing.ts'
import type { Role } from '../parsed-plan.ts'
import { numberIn, readPeople } from '../people.ts'
import { figuresOf, unitsOfSystem } from './geometry.ts'

/** The properties that may say what a feature is, in the order in which they are asked. */
const ROLE_KEYS = ['role', 'type', 'kind', 'layer', 'category', 'class']
const WORDS: readonly (readonly [RegExp, Role])[] = [
  [/^(walkable(area)?|floor|outline|room|corridor|door(way)?)s?$/, 'walkable'],
  [/^(obstacle|hole|column|pillar|wall)s?$/, 'obstacles'],
  [/^exits?$/, 'exits'],
  [/^(start(area)?|distribution|spawn|source)s?$/, 'starts'],
  [/^waypoints?$/, 'waypoints'],
  [/^journeys?$/, 'journeys'],
]

interface Feature {
  readonly figures: readonly Figure[]
  /** By keys in lower case, without the empty ones that a GIS writes for every column. */
  readonly properties: ReadonlyMap<string, unknown>
  readonly place: () => string
}

interface GeoJsonObject {
  readonly type?: unknown
  readonly id?: unknown
  readonly features?: unknown
  readonly geometry?: unknown
  readonly properties?: object | null
  readonly crs?: { readonly properties?: { readonly name?: unknown } }
}

function featuresOf(value: unknown, path: JsonPath, document: JsonDocument, reading: Reading): Feature[] {
  const place = (): string => document.placeOf(path)
  const { type, id, features, geometry, properties } = (value ?? {}) as GeoJsonObject
  if (type === undefined) {
    throw new MurmuraError(`${place()}: this is not GeoJSON, which has a "type" such as "FeatureCollection".`)
  }
  const expected = features !== undefined ? 'FeatureCollection' : geometry !== undefined ? 'Feature' : type
  if (type !== expected) throw new MurmuraError(`${place()}: "type" must be ${show(expected)}, but got ${show(type)}.`)
  if (type === 'FeatureCollection') {
    if (!Array.isArray(features)) throw new MurmuraError(`${place()}: a FeatureCollection needs a list of "features".`)
    return features.flatMap((feature, index) => featuresOf(feature, [...path, 'features', index], document, reading))
  }
  if (type === 'Feature' && geometry === null) return []
  const [shape, at] = type === 'Feature' ? [geometry, [...path, 'geometry']] : [value, path]
  const filled = Object.entries({ id, ...properties }).filter(([, each]) => (each ?? '') !== '')
  return [
    {
      figures: figuresOf(shape, at, document.placeOf, reading),
      properties: new Map(filled.map(([key, each]) => [key.trim().toLowerCase(), each])),
      place,
    },
  ]
}

function roleOf({ properties }: Feature): Role | undefined {
  const flags = [...properties.keys()].filter((key) => properties.get(key) === true)
  const said = [...ROLE_KEYS.map((key) => properties.get(key)), ...flags, properties.get('name')]
  for (const text of said.filter((each) => typeof each === 'string')) {
    const word = text.toLowerCase().replace(/^jps|\P{L}/gu, '')
    const role = WORDS.find(([pattern]) => pattern.test(word))?.[1]
    if (role) return role
  }
  return undefined
}

/** A figure with what its feature's properties say, and the role that its kind of geometry gives it. */
function withProperties({ figures, properties, place }: Feature, role: Role): [Role, Figure][] {
  /** Finding a place parses the file again, so it is done only for an error. */
  function checked<Value>(read: (place: string) => Value): Value {
    try {
      return read('')
    } catch {
      return read(place())
    }
  }
  const textOf = (key: string): string | undefined =>
    properties.has(key) ? String(properties.get(key)).trim().normalize() : undefined
  const people = role === 'starts' ? checked((at) => readPeople(properties, at)) : undefined
  const exitName = role === 'starts' ? textOf('exit') : (textOf('name') ?? textOf('id'))
  return figures.map((figure) => {
    if (figure.kind === 'line' && role === 'obstacles') return ['walls', figure]
    const kind = figure.kind === 'line' && role === 'exits' ? 'threshold' : figure.kind
    const radius =
      kind === 'point' && role !== 'starts' && properties.has('radius')
        ? checked((at) => checkNumber(`${at}: "radius"`, numberIn(properties.get('radius')), { above: 0, max: 1000 }))
        : undefined
    return [role, { ...figure, kind, radius, people, exitName }]
  })
}

function refuseStoreys(features: readonly Feature[], reading: Reading): void {
  const levels = new Set(features.map(({ properties }) => String(properties.get('level') ?? '')).filter(Boolean))
  if (levels.size < 2) return
  const listed = [...levels].slice(0, 6).map(show).join(', ')
  throw reading.error(`the features are on ${levels.size} levels (${listed}). Export each storey to a file of its own.`)
}

export function readGeoJson(text: string, reading: Reading): Drawing {
  const document = readJson(text, { file: reading.file, maxDepth: reading.maxDepth, maxBytes: text.length })
  const features = featuresOf(document.value, [], document, reading)
  refuseStoreys(features, reading)
  const roles = features.map(
    (feature) => roleOf(feature) ?? (ROLE_KEYS.some((key) => feature.properties.has(key)) ? undefined : 'walkable'),
  )
  const hasFloor = roles.includes('walkable')
  const figures = noFigures()
  const unknown: Figure[] = []
  for (const [index, feature] of features.entries()) {
    if (roles[index] === undefined && (hasFloor || feature.properties.has('role'))) {
      for (const figure of feature.figures) unknown.push(figure)
    } else for (const [role, figure] of withProperties(feature, roles[index] ?? 'walkable')) figures[role].push(figure)
  }
  const fix = 'Set its property "role" to walkable, obstacle, wall, exit, start, waypoint or journey.'
  if (figures.walkable.length === 0) {
    throw reading.error('there is no walkable area. Add a polygon whose property "role" is "walkable".')
  }
  reading.warnOfAll(unknown, `has no known role and is left out. ${fix}`)
  const system = /EPSG:.*?(\d+)$/.exec(String((document.value as GeoJsonObject).crs?.properties?.name).slice(0, 200))
  return { figures, units: unitsOfSystem(system ? Number(system[1]) : undefined, reading) ?? 'map' }
}
