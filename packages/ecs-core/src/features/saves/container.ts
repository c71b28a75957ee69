import { deflateSync, Inflate } from 'fflate'
import { MurmuraError, show } from '../../base/errors.ts'

/** What a file holds. */
export type FileKind = 'save' | 'recording'

/** The version of each format that is written. Every earlier one is read too. */
const FORMAT_VERSIONS: Readonly<Record<FileKind, number>> = { save: 1, recording: 2 }

// The high bit and both kinds of line ending show whether the file was passed on as text.
const SIGNATURE = [0x89, 0x4d, 0x55, 0x52, 0x0d, 0x0a, 0x1a, 0x0a]
const KINDS: readonly FileKind[] = ['save', 'recording']
const OFFSETS = { kind: 8, version: 10, packedSize: 12, bodySize: 16, body: 20 }
const CHECKSUM_BYTES = 4
const DEFLATE_MAX_RATIO = 1032
const INFLATE_CHUNK = 32_768

let crcTable: Int32Array | undefined

/** The CRC-32 of zip and PNG. */
export function crc32(bytes: Uint8Array): number {
  crcTable ??= new Int32Array(256).map((_, byte) => {
    let entry = byte
    for (let bit = 0; bit < 8; bit++) entry = entry & 1 ? 0xedb88320 ^ (entry >>> 1) : entry >>> 1
    return entry
  })
  const table = crcTable
  let crc = -1
  for (let at = 0; at < bytes.length; at++) crc = table[(crc ^ bytes[at]) & 0xff] ^ (crc >>> 8)
  return ~crc >>> 0
}

/** The error for a file whose contents cannot be right. */
export function corrupt(cause: string): MurmuraError {
  return new MurmuraError(`it is corrupt (${cause}). Use another copy.`)
}

/** Whether bytes begin as a save or a recording does. */
function hasSignature(bytes: Uint8Array): boolean {
  return bytes.length > 0 && SIGNATURE.every((byte, at) => at >= bytes.length || bytes[at] === byte)
}

/** Compresses a body and frames it with a header and a checksum. */
export function seal(kind: FileKind, body: Uint8Array): Uint8Array<ArrayBuffer> {
  const packed = deflateSync(body, { level: 1 })
  const end = OFFSETS.body + packed.length
  const file = new Uint8Array(end + CHECKSUM_BYTES)
  const view = new DataView(file.buffer)
  file.set(SIGNATURE)
  view.setUint16(OFFSETS.kind, KINDS.indexOf(kind) + 1, true)
  view.setUint16(OFFSETS.version, FORMAT_VERSIONS[kind], true)
  view.setUint32(OFFSETS.packedSize, packed.length, true)
  view.setUint32(OFFSETS.bodySize, body.length, true)
  file.set(packed, OFFSETS.body)
  view.setUint32(end, crc32(file.subarray(0, end)), true)
  return file
}

/** Goes a piece at a time, so that a stream which lies about its size is stopped early. */
function inflate(packed: Uint8Array, size: number): Uint8Array {
  const wrongSize = corrupt(`its contents do not unpack to the ${size} bytes that it declares`)
  const body = new Uint8Array(size)
  let filled = 0
  const inflater = new Inflate((piece) => {
    body.set(piece, filled)
    filled += piece.length
  })
  try {
    for (let at = 0; at < packed.length; at += INFLATE_CHUNK) {
      if (at > 2 * filled + 4 * INFLATE_CHUNK) throw wrongSize
      inflater.push(packed.subarray(at, at + INFLATE_CHUNK), at + INFLATE_CHUNK >= packed.length)
    }
  } catch {
    throw wrongSize
  }
  if (filled !== size) throw wrongSize
  return body
}

function checkFrame(file: Uint8Array): DataView {
  if (file.length === 0) throw new MurmuraError('it is empty.')
  if (!hasSignature(file)) {
    const mangled = String.fromCharCode(...file.subarray(0, 12)).includes('MUR')
    throw new MurmuraError(
      mangled
        ? 'its first bytes are altered, as happens when a file is handled as text. Copy and read it as binary.'
        : 'it is not a Murmura save or recording.',
    )
  }
  const view = new DataView(file.buffer, file.byteOffset, file.length)
  if (file.length < OFFSETS.body) throw new MurmuraError('it is truncated within its header. Use another copy.')
  const end = OFFSETS.body + view.getUint32(OFFSETS.packedSize, true)
  const size = end + CHECKSUM_BYTES
  if (file.length < size)
    throw new MurmuraError(`it is truncated to ${file.length} of ${size} bytes. Use another copy.`)
  if (file.length > size) throw corrupt(`it has ${file.length} bytes, but declares ${size}`)
  if (view.getUint32(end, true) !== crc32(file.subarray(0, end))) throw corrupt('its checksum does not match')
  return view
}

/** Checks a file's frame and unpacks its body. An error's message is the end of a sentence about the file. */
export function unseal(
  bytes: Uint8Array | ArrayBuffer,
  maxBytes: number,
): { kind: FileKind; format: number; body: Uint8Array } {
  if (!(bytes instanceof Uint8Array || bytes instanceof ArrayBuffer)) {
    throw new MurmuraError(`expected its bytes as a Uint8Array or an ArrayBuffer, but got ${show(bytes)}.`)
  }
  const file = bytes instanceof Uint8Array ? bytes : new Uint8Array(bytes)
  const view = checkFrame(file)
  const format = view.getUint16(OFFSETS.version, true)
  const kind = KINDS[view.getUint16(OFFSETS.kind, true) - 1]
  const newest = FORMAT_VERSIONS[kind] ?? Math.max(...Object.values(FORMAT_VERSIONS))
  if (format > newest) {
    throw new MurmuraError(
      `it is in the newer format ${format}, and this Murmura reads up to ${newest}. Upgrade Murmura.`,
    )
  }
  if (kind === undefined || format === 0) throw corrupt('its header names no known kind and version')
  const packed = file.subarray(OFFSETS.body, -CHECKSUM_BYTES)
  const size = view.getUint32(OFFSETS.bodySize, true)
  if (size > packed.length * DEFLATE_MAX_RATIO) throw corrupt(`${packed.length} bytes cannot unpack to ${size}`)
  if (size > maxBytes) {
    throw new MurmuraError(
      `it unpacks to ${size} bytes, and the limit is ${maxBytes}. If you trust the file, raise the "maxBytes" option.`,
    )
  }
  return { kind, format, body: inflate(packed, size) }
}
