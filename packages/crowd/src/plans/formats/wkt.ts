/// <reference path="../libraries.d.ts" />
import { MurmuraError } from '@murmura/ecs-core'
import { messageOf, show } from '@murmura/ecs-core/base'
import { lookalikeProblem, Places } from '@murmura/formats/files'
import * as terraformer from '@terraformer/wkt'
import { MOST_CORNERS } from '../../geometry/polygon.ts'
import { type Drawing, noFigures, Reading } from '../drawing.ts'
import { figuresOf, type Geometry, unitsOfSystem } from './geometry.ts'

/** The order of the collections that JuPedSim's converter writes. */
const PARTS = ['walkable', 'exits', 'starts', 'waypoints', 'journeys'] as const
const WORD = /^((MULTI)?(POINT|LINESTRING|POLYGON)|GEOMETRYCOLLECTION|EMPTY|Z|M|ZM)$/
const NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)(E[-+]?\d+)?$/
const SRID = /^SRID=(\d+)$/

function tokenProblem(token: string): string {
  const lookalike = [...token.slice(0, 60)].map(lookalikeProblem).find(Boolean)
  if (lookalike) return lookalike
  if (/CURVE|CIRCULAR|SURFACE/.test(token))
    return `${token} is not read. Export the plan with curves as straight lines.`
  return `${show(token)} is neither a number nor a word of WKT, such as POLYGON.`
}

/**
 * Splits the text into its geometries, spelled as the library wants them and each with its line breaks.
 * The library's time grows with the square of a list's length, so the limits are checked here.
 */
function scan(text: string, reading: Reading): { geometries: { text: string; line: number }[]; srid?: number } {
  const places = new Places(reading.file, text)
  const geometries: { text: string; line: number }[] = []
  const open: { offset: number; items: number }[] = []
  let srid: number | undefined
  let current: (typeof geometries)[number] | undefined
  for (const { 0: written, index } of text.matchAll(/[(),;\n]|[^(),;\s]+/g)) {
    let token = written.toUpperCase()
    if (current === undefined && /^[,;\n]/.test(token)) continue
    if (current === undefined && SRID.test(token)) {
      srid = Number(token.slice('SRID='.length))
      continue
    }
    if (current === undefined) {
      current = { text: '', line: places.lineAt(index) }
      geometries.push(current)
    }
    if (token === '(') {
      if (open.push({ offset: index, items: 1 }) > reading.maxDepth) {
        throw places.error(index, `brackets are nested more than ${reading.maxDepth} deep.`)
      }
    } else if (token === ')') {
      if (!open.pop()) throw places.error(index, 'this bracket closes nothing. Remove it.')
    } else if (token === ',') {
      const list = open.at(-1)
      if (list && ++list.items > MOST_CORNERS + 1) {
        throw places.error(list.offset, `this list has over ${MOST_CORNERS} items, which is the limit. Simplify it.`)
      }
      reading.count(1)
    } else if (NUMBER.test(token) && Number.isFinite(Number(token))) token = String(Number(token)).toUpperCase()
    else if (token !== '\n' && !WORD.test(token)) throw places.error(index, tokenProblem(token))
    current.text += `${token} `
    if (open.length === 0 && (token === ')' || token === 'EMPTY')) current = undefined
  }
  const unclosed = open.pop()
  if (unclosed) throw places.error(unclosed.offset, 'this bracket is never closed. Is the file cut short?')
  return { geometries, srid }
}

function parse({ text, line }: { text: string; line: number }, { file }: Reading): Geometry {
  try {
    return terraformer.wktToGeoJSON(text) as Geometry
  } catch (error) {
    const [, offset = '1', near = ''] = /on line (\d+):\n(.*)/.exec(messageOf(error)) ?? []
    throw new MurmuraError(
      `${file}:${line + Number(offset) - 1}: the WKT is not understood near ${show(near.trim())}. ` +
        'Write it as in POLYGON ((0 0, 4.5 0, 4.5 3, 0 0)), with decimal points and with commas between corners.',
      { cause: error },
    )
  }
}

export function readWkt(text: string, reading: Reading): Drawing {
  // The points are counted by their commas before parsing, and must not count again as figures.
  const { geometries, srid } = scan(text, new Reading(reading.file, reading.maxDepth))
  const parsed = geometries.map((geometry) => parse(geometry, reading))
  const isCollection = ({ type }: Geometry): boolean => type === 'GeometryCollection'
  const members = parsed.length === 1 && isCollection(parsed[0]) ? (parsed[0].geometries as Geometry[]) : []
  const parts = members.some(isCollection) ? members : [{ type: 'GeometryCollection', geometries: parsed }]
  if (parts.length > PARTS.length) {
    throw reading.error(
      `the collection has ${parts.length} parts. A collection of collections has at most ${PARTS.length}: ` +
        'the walkable area, exits, start areas, waypoints and journeys.',
    )
  }
  const figures = noFigures()
  for (const [index, part] of parts.entries()) figures[PARTS[index]] = figuresOf(part, [], () => reading.file, reading)
  return { figures, units: unitsOfSystem(srid, reading) ?? 'm' }
}
