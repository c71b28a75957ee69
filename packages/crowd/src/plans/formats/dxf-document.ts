/// <reference path="../libraries.d.ts" />
import { MurmuraError } from '@murmura/ecs-core'
import { messageOf, show } from '@murmura/ecs-core/base'
import * as dxf from 'dxf'
import type { Reading } from '../drawing.ts'

interface Vertex {
  readonly x: number
  readonly y: number
  readonly bulge?: number
}

/** What is used of the library's entities. Which fields there are depends on the type. */
export interface Entity extends Partial<Vertex> {
  readonly type: string
  readonly layer?: string
  readonly visible?: boolean
  readonly paperSpace?: number
  /** -1 for an entity that is seen from below, as mirroring leaves it. */
  readonly extrusionZ?: number
  readonly closed?: boolean
  readonly vertices?: readonly Vertex[]
  readonly corners?: readonly Vertex[]
  readonly controlPoints?: readonly Vertex[]
  readonly polyfaceMesh?: boolean
  readonly polygonMesh?: boolean
  readonly startAngle?: number
  readonly endAngle?: number
  readonly string?: string
  readonly block?: string
  readonly scaleX?: number
  readonly scaleY?: number
  readonly rotation?: number
  readonly rowCount?: number
  readonly columnCount?: number
  readonly rowSpacing?: number
  readonly columnSpacing?: number
}

export interface Block extends Partial<Vertex> {
  readonly name?: string
  readonly entities?: readonly Entity[]
}

export interface DxfDocument {
  readonly header: { readonly insUnits?: number }
  readonly tables: { readonly layers: Record<string, { readonly flags?: number; readonly colorNumber?: number }> }
  readonly blocks: readonly Block[]
  readonly entities: readonly Entity[]
}

const SECTIONS = ['HEADER', 'TABLES', 'BLOCKS', 'ENTITIES']
/** The library takes these for structure wherever they stand, also as the name of a block of furniture. */
const STRUCTURE = /^(TABLE|ENDTAB|BLOCK|ENDBLK)$/

/** The sections that matter, with every pair checked: the library makes an empty drawing of a broken file. */
function checkedPairs(text: string, { file }: Reading): string {
  const lines = text.trimEnd().split('\n')
  const kept: string[] = []
  let section: string | undefined
  const failure = (at: number, problem: string): MurmuraError => new MurmuraError(`${file}:${at + 1}: ${problem}`)
  for (let at = lines.findIndex((line) => line.trim() !== ''); at < lines.length; at += 2) {
    const [written, value = ''] = [lines[at].trim(), lines[at + 1]?.trim()]
    if (!/^-?\d{1,4}$/.test(written)) {
      throw failure(at, `expected a DXF group code, but got ${show(written)}. A line is missing or extra before here.`)
    }
    const code = Number(written)
    if (code === 0 && value === 'EOF') break
    if (code === 0 && value === 'SECTION') section = lines[at + 3]?.trim() ?? ''
    if (code !== 999 && SECTIONS.includes(section ?? '')) {
      if (code >= 10 && code < 60 && section !== 'HEADER' && !Number.isFinite(Number(value || Number.NaN))) {
        if (at + 2 >= lines.length) break
        throw failure(at + 1, `expected a number, such as 2.5, but got ${show(value)}.`)
      }
      kept.push(written, code !== 0 && STRUCTURE.test(value) ? value.toLowerCase() : value)
    }
    if (code === 0 && value === 'ENDSEC') section = undefined
  }
  if (section === undefined) return kept.join('\n')
  throw failure(
    lines.length - 1,
    `the file ends inside the section ${show(section)}. It is cut short: export it again.`,
  )
}

export function parseDxf(text: string, reading: Reading): DxfDocument {
  const pairs = checkedPairs(text, reading)
  try {
    return dxf.parseString(pairs) as DxfDocument
  } catch (error) {
    throw reading.error(`the drawing is damaged (${messageOf(error)}). Export it again as ASCII DXF.`)
  }
}

/** The points along a line or curve, as the library cuts it up. None if it is damaged or of another type. */
export function flatten(entity: Entity): [number, number][] {
  const isWound = Math.abs(entity.startAngle ?? 0) > 100 || Math.abs(entity.endAngle ?? 0) > 100
  if (isWound || entity.polyfaceMesh || entity.polygonMesh) return []
  try {
    const alone = { blocks: [], tables: { layers: {} }, entities: [{ ...entity, extrusionZ: 1 }] }
    const { vertices } = dxf.toPolylines(alone).polylines[0]
    return vertices.every((point) => point.every(Number.isFinite)) ? vertices : []
  } catch {
    return []
  }
}
