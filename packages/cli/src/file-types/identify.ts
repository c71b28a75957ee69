import { extname } from 'node:path'
import { MurmuraError } from '@murmura/ecs-core'
import { decodeText, readJson, readXml } from '@murmura/formats/files'
import type { FileType } from './file-type.ts'
import { FILE_TYPES } from './known-types.ts'

const HEAD_CHARACTERS = 16_384
const COMMENTS = /<!--.*?(-->|$)/gs
const ROOT_NAME = /<([^\s!?/>]+)/

function formatOf(file: string, text: string): 'xml' | 'json' {
  if (/^\s*</.test(text)) return 'xml'
  if (/^\s*[{[/]/.test(text) || /^\.jsonc?$/i.test(extname(file))) return 'json'
  if (/^\.xml$/i.test(extname(file))) return 'xml'
  throw new MurmuraError(
    `${file}: this is not XML, JSON or a scenario module (.ts or .js). A floor plan's name ends in .wkt, .dxf or .geojson.`,
  )
}

/** Finds the type of a data file, or throws an error that says what is wrong with its syntax or its kind. */
export function identify(bytes: Uint8Array, file: string): FileType {
  const evident = FILE_TYPES.find((type) => type.binary?.(bytes) || type.extension?.test(extname(file)))
  if (evident) return evident
  const text = decodeText(bytes, { file })
  const format = formatOf(file, text)
  // The root's name is enough, and leaves the parsing to a reader that applies its own limits first.
  const name = format === 'xml' ? ROOT_NAME.exec(text.slice(0, HEAD_CHARACTERS).replace(COMMENTS, ''))?.[1] : undefined
  const named = name === undefined ? undefined : FILE_TYPES.find((type) => type.xml?.({ name }))
  if (named) return named
  const root = format === 'xml' ? readXml(bytes, { file, rawOperators: true }) : undefined
  const value = root ? undefined : readJson(bytes, { file }).value
  const candidates = FILE_TYPES.filter((type) => type[format])
  const match = candidates.find((type) => (root ? type.xml?.(root) : type.json?.(value)))
  if (match) return match
  const found = root ? `XML with the root element <${root.name}>` : 'this JSON'
  const expected = candidates.map((type) => type.name).join(' or ') || 'a kind of file that Murmura reads'
  throw new MurmuraError(`${file}: ${found} is not ${expected}.`)
}
