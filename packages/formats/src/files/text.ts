import { checkNumber, checkOptions, MurmuraError, show } from '@murmura/ecs-core/base'
import { decodeAs, detectEncoding } from './encoding.ts'

/** The contents of a file. Bytes are better than text, since their encoding can still be worked out. */
export type FileSource = string | Uint8Array | ArrayBuffer

/** Options of the file readers. */
export interface ReadOptions {
  /** The name that errors give the file. */
  readonly file?: string
  /** The largest file to accept, in bytes, or in characters for text. Default: 16 MiB. */
  readonly maxBytes?: number
  /** The deepest nesting to accept. Default: 256; at most 1,000. */
  readonly maxDepth?: number
}

const BINARY_SIGNATURES: readonly (readonly [start: string, kind: string])[] = [
  ['\x1f\x8b', 'a gzip archive'],
  ['PK\x03\x04', 'a zip archive or an office document'],
  ['\x89PNG', 'a PNG image'],
  ['\xff\xd8\xff', 'a JPEG image'],
  ['%PDF-', 'a PDF document'],
  ['{\\rtf', 'a rich text document'],
  ['\xff\xfe\0\0', 'UTF-32'],
  ['\0\0\xfe\xff', 'UTF-32'],
]

/** Checks the options and fills in their defaults. */
export function settle(options: ReadOptions): Required<ReadOptions> {
  checkOptions('Reading a file', options, ['file', 'maxBytes', 'maxDepth'])
  const { file = '<input>', maxBytes = 16 * 1024 * 1024, maxDepth = 256 } = options
  checkNumber(`${file}: maxBytes`, maxBytes, { min: 1 })
  checkNumber(`${file}: maxDepth`, maxDepth, { min: 1, max: 1000 })
  return { file, maxBytes, maxDepth }
}

function contentsOf(source: FileSource, file: string): string | Uint8Array {
  if (typeof source === 'string') return source
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
  if (source instanceof ArrayBuffer) return new Uint8Array(source)
  throw new MurmuraError(`${file}: expected the text or the bytes of a file, but got ${show(source)}.`)
}

function decodeBytes(bytes: Uint8Array, file: string): string {
  const head = String.fromCharCode(...bytes.subarray(0, 8))
  const kind = BINARY_SIGNATURES.find(([start]) => head.startsWith(start))?.[1]
  if (kind !== undefined) throw new MurmuraError(`${file}: the file is ${kind}. Save its contents as plain UTF-8 text.`)
  return decodeAs(detectEncoding(bytes), bytes)
}

/** The length without the padding and end-of-file mark that some old tools append. */
function unpaddedLength(text: string): number {
  let length = text.length
  while (text[length - 1] === '\0' || text[length - 1] === '\x1a') length--
  return length
}

/**
 * The text of a file in UTF-8, UTF-16, Shift_JIS, EUC-JP, Latin-1 or the encoding that its XML declaration names,
 * with `\n` line ends and no byte order mark. A bad byte becomes U+FFFD. Refuses empty, binary and oversized files.
 */
export function decodeText(source: FileSource, options: ReadOptions = {}): string {
  const { file, maxBytes } = settle(options)
  const contents = contentsOf(source, file)
  if (contents.length > maxBytes) {
    throw new MurmuraError(
      `${file}: the file has ${contents.length} bytes, over the limit of ${maxBytes}. Split it up.`,
    )
  }
  const decoded = typeof contents === 'string' ? contents : decodeBytes(contents, file)
  const text = decoded.slice(0, unpaddedLength(decoded)).replace(/^\ufeff+/, '')
  if (text.includes('\0')) {
    const fix =
      typeof contents === 'string' ? 'If it is UTF-16, pass its bytes, not a string.' : 'Is it the right file?'
    throw new MurmuraError(`${file}: the file holds binary data, not text. ${fix}`)
  }
  if (text.trim() === '') throw new MurmuraError(`${file}: the file is empty.`)
  return text.replace(/\r\r?\n|\r/g, '\n')
}
