import { MurmuraError } from '@murmura/ecs-core'
import { checkChoice, checkName, checkOptions, show } from '@murmura/ecs-core/base'
import { decodeText, type FileSource } from '@murmura/formats/files'
import { floorPlan } from '../ground/floor-plan.ts'
import { areasOf } from './areas.ts'
import { type Drawing, Reading } from './drawing.ts'
import { floorOf } from './floor.ts'
import { type ParsedFloorPlan, type ParseFloorPlanOptions, ROLES } from './parsed-plan.ts'
import { exitsOf, startsOf, waypointsOf } from './places.ts'
import { readWith } from './plan-point.ts'
import { project, projectionOf, UNITS } from './projection.ts'

const DEFAULT_DEPTH = 64

function checkOwnOptions(options: ParseFloorPlanOptions): void {
  const place = 'parseFloorPlan()'
  checkOptions(place, options, ['file', 'maxBytes', 'maxDepth', 'name', 'units', 'layers'])
  const { name, units, layers = {} } = options
  if (name !== undefined) checkName('A floor plan', name)
  if (units !== undefined) checkChoice(`${place}: "units"`, units, UNITS)
  checkOptions(`${place}: "layers"`, layers, ROLES)
  for (const [role, names = []] of Object.entries(layers)) {
    if ([names].flat().every((each) => typeof each === 'string')) continue
    throw new MurmuraError(
      `${place}: "layers.${role}" must be a layer's name or a list of them, but got ${show(names)}.`,
    )
  }
}

/** AutoCAD's binary formats would otherwise be refused without a word on how to get a readable one. */
function refuseBinaryDrawing(source: FileSource, reading: Reading): void {
  const bytes = source instanceof ArrayBuffer ? new Uint8Array(source) : source
  if (!(bytes instanceof Uint8Array)) return
  const head = String.fromCharCode(...bytes.subarray(0, 18))
  const kind = head === 'AutoCAD Binary DXF' ? 'binary DXF' : /^AC10\d\d/.test(head) ? 'DWG' : undefined
  if (kind) throw reading.error(`the file is a ${kind} drawing. Save it as ASCII DXF.`)
}

/** The contents tell the format. The name only decides whose error a file gets that looks like none. */
async function drawingOf(text: string, reading: Reading, { layers }: ParseFloorPlanOptions): Promise<Drawing> {
  const extension = /\.(\w+)$/.exec(reading.file)?.[1].toLowerCase()
  const start = text.trimStart().slice(0, 200)
  const isWkt = /^(SRID=|(MULTI)?(POLYGON|POINT|LINESTRING)|GEOMETRYCOLLECTION)/i.test(start)
  const format = /^[{[/]/.test(start) ? 'json' : /^(0|999) *\n/.test(start) ? 'dxf' : isWkt ? 'wkt' : extension
  if (format === 'dxf') return (await import('./formats/dxf.ts')).readDxf(text, reading, layers)
  if (format === 'wkt') return (await import('./formats/wkt.ts')).readWkt(text, reading)
  if (format?.endsWith('json')) return (await import('./formats/geojson.ts')).readGeoJson(text, reading)
  throw reading.error(`this is not WKT, DXF or GeoJSON: it starts with ${show(start)}.`)
}

export async function readPlan(source: FileSource, options: ParseFloorPlanOptions): Promise<ParsedFloorPlan> {
  checkOwnOptions(options)
  const { file = '<input>', maxBytes = 64 * 1024 * 1024, maxDepth = DEFAULT_DEPTH } = options
  const reading = new Reading(file, maxDepth)
  refuseBinaryDrawing(source, reading)
  const drawing = await drawingOf(decodeText(source, { file, maxBytes, maxDepth }), reading, options)
  const projection = projectionOf(drawing, options.units, reading)
  const figures = project(drawing.figures, projection)
  for (const role of ['walkable', 'obstacles', 'exits', 'starts'] as const) {
    figures[role] = areasOf(figures[role], role, reading)
  }
  const floor = floorOf(figures, projection, reading)
  const exits = exitsOf(figures.exits, floor, reading)
  const parsed: ParsedFloorPlan = {
    plan: floorPlan(options.name ?? (file.replace(/^.*[\\/]/, '') || 'plan'), {
      ...floor.shape,
      origin: projection.units === 'degrees' ? undefined : projection.origin,
    }),
    exits: exits.map(({ area }) => area),
    starts: startsOf(figures, exits, floor, reading),
    waypoints: waypointsOf(figures.waypoints, floor, reading),
    origin: projection.origin,
    units: projection.units,
    warnings: reading.warnings,
  }
  for (const part of [parsed.plan, ...parsed.exits, ...parsed.starts.map(({ area }) => area)])
    readWith.set(part, parsed)
  return parsed
}
