import { MurmuraError } from '@murmura/ecs-core'
import { show, suggest } from '@murmura/ecs-core/base'
import type { JsonPath } from '@murmura/formats/files'
import type { Point } from '../../geometry/polygon.ts'
import type { Figure, Reading } from '../drawing.ts'

const KINDS = new Map<unknown, Figure['kind']>([
  ['Point', 'point'],
  ['LineString', 'line'],
  ['Polygon', 'area'],
])
const TYPES = ['Point', 'LineString', 'Polygon'].flatMap((type) => [type, `Multi${type}`])

/** A GeoJSON geometry that is yet to be checked. WKT is parsed into the same. */
export interface Geometry {
  readonly type?: unknown
  readonly coordinates?: unknown
  readonly geometries?: unknown
}

/** The figures of a geometry. Heights are dropped. `placeOf` names the file and, if it can, the line of a path. */
export function figuresOf(
  geometry: unknown,
  path: JsonPath,
  placeOf: (path: JsonPath) => string,
  reading: Reading,
): Figure[] {
  function each<Item>(list: unknown, at: JsonPath, read: (item: unknown, at: JsonPath) => Item): Item[] {
    if (Array.isArray(list)) return list.map((item, index) => read(item, [...at, index]))
    throw new MurmuraError(`${placeOf(at)}: expected an array, but got ${show(list)}. Is a pair of brackets missing?`)
  }

  function pointOf(position: unknown, at: JsonPath): Point {
    reading.count(1)
    const [x, y] = Array.isArray(position) ? position : []
    if (Number.isFinite(x) && Number.isFinite(y)) return [x, y]
    const found = Array.isArray(position) ? `[${position.slice(0, 3).map(show).join(', ')}]` : show(position)
    throw new MurmuraError(`${placeOf(at)}: a position must be two numbers, [x, y], but got ${found}.`)
  }

  function figureOf(kind: Figure['kind'], coordinates: unknown, at: JsonPath): Figure[] {
    if (Array.isArray(coordinates) && coordinates.length === 0) return []
    const lineOf = (line: unknown, where: JsonPath): Point[] => each(line, where, pointOf)
    const [points, ...holes] =
      kind === 'area'
        ? each(coordinates, at, lineOf)
        : [kind === 'line' ? lineOf(coordinates, at) : [pointOf(coordinates, at)]]
    if (points.length === 0) return []
    const place = (): string => `${placeOf(at)}: the ${kind === 'area' ? 'polygon' : kind} at (${points[0].join(', ')})`
    return [{ kind, points, holes, place }]
  }

  const { type, coordinates, geometries } = (geometry ?? {}) as Geometry
  if (type === 'GeometryCollection') {
    return each(geometries, [...path, 'geometries'], (member, at) => figuresOf(member, at, placeOf, reading)).flat()
  }
  const kind = KINDS.get(String(type).replace(/^Multi/, ''))
  if (kind === undefined) {
    const hint = suggest(String(type), [...TYPES, 'GeometryCollection'])
    throw new MurmuraError(`${placeOf([...path, 'type'])}: the "type" of a geometry cannot be ${show(type)}. ${hint}`)
  }
  const at = [...path, 'coordinates']
  if (KINDS.has(type)) return figureOf(kind, coordinates, at)
  return each(coordinates, at, (member, where) => figureOf(kind, member, where)).flat()
}

/** The units of a coordinate system, by its EPSG code, as far as they are known without a table of them all. */
export function unitsOfSystem(code: number | undefined, reading: Reading): 'degrees' | undefined {
  if (code === 3857 || code === 900913) {
    reading.warn(
      `${reading.file}: the plan is in Web Mercator, which stretches lengths away from the equator. ` +
        'Export it in longitude and latitude, or in a local system such as UTM.',
    )
  }
  return code === 4326 ? 'degrees' : undefined
}
