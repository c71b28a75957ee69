import { getOrMake, show, suggest } from '@murmura/ecs-core/base'
import type { Point } from '../../geometry/polygon.ts'
import { type Drawing, type Figure, noFigures, type Reading, rounded } from '../drawing.ts'
import { type ParseFloorPlanOptions, type PlanUnits, ROLES, type Role } from '../parsed-plan.ts'
import { PEOPLE_KEYS, readPeople } from '../people.ts'
import { type Placed, visitEntities } from './dxf-blocks.ts'
import { type DxfDocument, type Entity, flatten, parseDxf } from './dxf-document.ts'

type Layers = NonNullable<ParseFloorPlanOptions['layers']>

/** JuPedSim's layers, found in a name's letters. Thin walls are our own, and a plain "walls" is the architect's. */
const LAYERS: Readonly<Record<Role, RegExp>> = {
  walkable: /walkablearea|^(jps)?walkable$/,
  obstacles: /obstacles|^(jps)?obstacle$/,
  walls: /jpswalls/,
  exits: /exits|^(jps)?exit$/,
  starts: /distributions|^(jps)?distribution$/,
  waypoints: /waypoints|^(jps)?waypoint$/,
  journeys: /journeys|^(jps)?journey$/,
  parameters: /parameters/,
}
/** By the values of $INSUNITS. */
const UNITS: Readonly<Record<number, PlanUnits>> = { 1: 'in', 2: 'ft', 4: 'mm', 5: 'cm', 6: 'm' }
const TEXTS = ['TEXT', 'MTEXT']
/** These say nothing about shape, on whichever layer they are. */
const ANNOTATIONS = [...TEXTS, 'ATTDEF', 'ATTRIB', 'DIMENSION', 'VIEWPORT', 'OLE2FRAME']
/** The types whose coordinates are mirrored when they are seen from below. */
const IN_OWN_PLANE = ['LWPOLYLINE', 'POLYLINE', 'CIRCLE', 'ARC', 'SOLID', 'TEXT']

/** Layer names are the same in any case. */
function rolesBy(layers: Layers): (layer: string) => Role | undefined {
  const known = new Map<string, Role | undefined>()
  for (const role of ROLES) for (const name of [layers[role] ?? []].flat()) known.set(name.toLowerCase(), role)
  return (layer) => {
    const name = layer.toLowerCase()
    return getOrMake(known, name, () => {
      const letters = name.replace(/[^a-z]/g, '')
      return ROLES.find((role) => layers[role] === undefined && LAYERS[role].test(letters))
    })
  }
}

function hiddenLayers({ tables }: DxfDocument): Map<string, 'frozen' | 'off'> {
  const hidden = new Map<string, 'frozen' | 'off'>()
  for (const [name, { flags = 0, colorNumber = 0 }] of Object.entries(tables.layers)) {
    if (flags & 1 || colorNumber < 0) hidden.set(name.toLowerCase(), flags & 1 ? 'frozen' : 'off')
  }
  return hidden
}

function pointsOf(entity: Entity): readonly Point[] {
  const { type, x = 0, y = 0, corners, extrusionZ = 1 } = entity
  if (type === 'POINT' || TEXTS.includes(type)) return [[x, y]]
  if (type === 'SOLID') {
    const zigzag = [0, 1, 3, 2].map((index): Point => [corners?.[index].x as number, corners?.[index].y as number])
    return zigzag.filter((point) => point.every(Number.isFinite))
  }
  if (type !== 'ELLIPSE' || extrusionZ > 0) return flatten(entity)
  return flatten({ ...entity, startAngle: -(entity.endAngle ?? 0), endAngle: -(entity.startAngle ?? 0) })
}

/** A figure without points if the entity has no shape that is read. */
function figureOf({ entity, layer, toWorld }: Placed, reading: Reading): Figure {
  const { type, extrusionZ = 1 } = entity
  const side = extrusionZ < 0 && IN_OWN_PLANE.includes(type) ? -1 : 1
  const points = pointsOf(entity).map(([x, y]) => toWorld([side * x, y]))
  reading.count(points.length)
  const [first, last] = [points[0], points[points.length - 1]]
  const returns = points.length > 3 && first[0] === last[0] && first[1] === last[1]
  const isArea = entity.closed || returns || type === 'CIRCLE' || type === 'SOLID'
  const span = Math.abs((entity.endAngle ?? 0) - (entity.startAngle ?? 0))
  const at = first ? ` at (${rounded(first[0])}, ${rounded(first[1])})` : ''
  return {
    kind: points.length === 1 ? 'point' : isArea || Math.abs(span - 2 * Math.PI) < 1e-6 ? 'area' : 'line',
    points,
    curved: entity.vertices?.some(({ bulge }) => bulge) ?? (type !== 'LINE' && type !== 'SOLID'),
    place: () => `${reading.file}: the ${type}${at} on layer ${show(layer)}`,
  }
}

/** Reads `number=20\Pradius=0.2`, less MTEXT's codes for fonts and the like. */
function withParameters(text: Figure, written: string, reading: Reading): Figure[] {
  const plain = written.replace(/\\P|\\~|\^[IJM]/g, '\n').replace(/\\[ACFHQTWacfp][^;\\]*;|\\[LlOoKk]|[{}]/g, '')
  const entries = [...plain.matchAll(/\b(\w+)\s*[=:]\s*((?:[^\s;,]|,\d)*)/g)].map(
    ([, key, value]) => [key.toLowerCase(), value] as const,
  )
  for (const [key] of entries.filter(([each]) => !PEOPLE_KEYS.has(each))) {
    reading.warn(`${text.place()} sets ${show(key)}, which is not read. ${suggest(key, PEOPLE_KEYS.keys())}`)
  }
  if (entries.length === 0) reading.warn(`${text.place()} sets nothing. Write it as in number=20.`)
  return entries.length === 0 ? [] : [{ ...text, people: readPeople(entries, text.place()) }]
}

function noWalkableLayer(used: ReadonlySet<string>, hidden: string | undefined, { walkable }: Layers): string {
  if (hidden) return `the walkable area is on the layer ${show(hidden)}, which is hidden. Turn it on and thaw it.`
  const wanted = [walkable ?? 'jps-walkablearea'].flat().map(show).join(' or ')
  const listed = [...used].slice(0, 20).map(show).join(', ')
  return (
    `there is no outline on a walkable layer. Draw it as a closed polyline on the layer ${wanted}, ` +
    `or name its layer in the option "layers". ${used.size > 0 ? `The layers in use are ${listed}.` : 'The drawing is empty.'}`
  )
}

export function readDxf(text: string, reading: Reading, layers: Layers = {}): Drawing {
  const document = parseDxf(text, reading)
  const roleOf = rolesBy(layers)
  const hidden = hiddenLayers(document)
  const figures = noFigures()
  const used = new Set<string>()
  const unseen = new Set<string>()
  const unread: Figure[] = []
  const symbols: Placed[] = []

  function take(placed: Placed, role: Role): void {
    const figure = figureOf(placed, reading)
    if (figure.points.length === 0) unread.push(figure)
    else if (role === 'parameters') figures[role].push(...withParameters(figure, placed.entity.string ?? '', reading))
    else figures[role].push(figure)
  }

  visitEntities(
    document,
    (layer) => hidden.get(layer.toLowerCase()) === 'frozen',
    reading,
    (placed) => {
      const { entity, layer } = placed
      const role = roleOf(layer)
      used.add(layer)
      if (role === undefined) return
      if (hidden.has(layer.toLowerCase())) unseen.add(layer)
      else if (TEXTS.includes(entity.type)) {
        if (role === 'parameters' || (role === 'starts' && entity.string?.includes('='))) take(placed, 'parameters')
      } else if (role === 'walkable' && placed.inherits) symbols.push(placed)
      else if (role !== 'parameters' && !ANNOTATIONS.includes(entity.type)) take(placed, role)
    },
  )
  // Blocks beside an outline are doors, furniture and signs that were inserted while its layer was the current one.
  if (figures.walkable.every(({ kind }) => kind !== 'area')) {
    for (const placed of symbols) if (!ANNOTATIONS.includes(placed.entity.type)) take(placed, 'walkable')
  } else if (symbols.length > 0) {
    reading.warn(
      `${reading.file}: the blocks on layer ${show(symbols[0].layer)} are left out. ` +
        'Explode any that are floor, and move any that are solid to the layer "jps-obstacles".',
    )
  }
  if (figures.walkable.length === 0) {
    const hiddenFloor = [...unseen].find((layer) => roleOf(layer) === 'walkable')
    throw reading.error(noWalkableLayer(used, hiddenFloor, layers))
  }
  for (const layer of unseen) {
    reading.warn(
      `${reading.file}: the layer ${show(layer)} is hidden and is left out. To use it, turn it on and thaw it.`,
    )
  }
  const inUse = new Set([...used].map((layer) => layer.toLowerCase()))
  for (const name of Object.values(layers).flatMap((names) => names ?? [])) {
    if (inUse.has(name.toLowerCase())) continue
    reading.warn(`${reading.file}: there is nothing on a layer ${show(name)}. ${suggest(name, used)}`)
  }
  reading.warnOfAll(unread, 'is not read. If it matters, draw its outline as a polyline.')
  return { figures, units: UNITS[document.header.insUnits ?? 0], unitsUnreliable: true }
}
