import { MurmuraError } from '@murmura/ecs-core'
import { checkOptions } from '@murmura/ecs-core/base'
import { type FileSource, type JsonDocument, type ReadOptions, readJson, writtenKeys } from '@murmura/formats/files'
import { BadPathError, Place, type Route } from './paths/param-reader.ts'
import type { Path } from './paths/path.ts'
import { readPath } from './paths/read-path.ts'

/** Options of `parsePath`. */
export interface ParsePathOptions extends ReadOptions {
  /** Told of what is accepted but probably a mistake, such as a misspelt optional key. Default: `console.warn`. */
  readonly onWarning?: (message: string) => void
}

function pointOutReordering(value: unknown, place: Place): void {
  if (typeof value !== 'object' || value === null) return
  const { type, param } = value as { type?: unknown; param?: object }
  if (type === 'sequence_holder' && param && String(writtenKeys(param)) !== String(Object.keys(param))) {
    const inside = place.inside('param')
    place.warn?.(
      inside.say('runs its numbered children in ascending order, not as written. Use an array.'),
      inside.route,
    )
  }
  if (type !== 'sequence_holder' && type !== 'blend_holder') return
  for (const [key, child] of Object.entries(param ?? {})) {
    pointOutReordering(child, place.inside('param').inside(Array.isArray(param) ? Number(key) : key))
  }
}

function pathOf(document: JsonDocument, onWarning: (message: string) => void): Path {
  const placed = (message: string, route: Route): string => `${document.placeOf(route)}: ${message}`
  const place = new Place('', (message, route) => onWarning(placed(message, route)))
  try {
    const path = readPath(document.value, place)
    pointOutReordering(document.value, place)
    return path
  } catch (error) {
    throw error instanceof BadPathError ? new MurmuraError(placed(error.message, error.route)) : error
  }
}

/** Reads a trajectory file: one `{ type, param }` object in JSON. Errors give the file, line and column. */
export function parsePath(source: FileSource, options: ParsePathOptions = {}): Path {
  checkOptions('parsePath()', options, ['file', 'maxBytes', 'maxDepth', 'onWarning'])
  const { onWarning = console.warn, ...reading } = options
  return pathOf(readJson(source, { maxBytes: 1 << 20, ...reading }), onWarning)
}
