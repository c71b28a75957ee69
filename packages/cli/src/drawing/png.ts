import { crc32, deflateSync } from 'node:zlib'

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a]
const EIGHT_BIT_RGB = [8, 2, 0, 0, 0]
const EIGHT_BIT_RGBA = [8, 6, 0, 0, 0]
const SUBTRACT_LEFT = 1

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4)
  bytes.writeUInt32BE(value)
  return bytes
}

function chunk(type: string, data: Uint8Array): Buffer {
  const body = Buffer.concat([Buffer.from(type), data])
  return Buffer.concat([uint32(data.length), body, uint32(crc32(body))])
}

export function encodePng(width: number, height: number, rgb: Uint8ClampedArray, channels: 3 | 4 = 3): Uint8Array {
  const rowBytes = width * channels
  const rows = new Uint8Array((rowBytes + 1) * height)
  for (let row = 0, out = 0, at = 0; row < height; row++) {
    rows[out++] = SUBTRACT_LEFT
    for (let byte = 0; byte < rowBytes; byte++, at++) rows[out++] = rgb[at] - (byte < channels ? 0 : rgb[at - channels])
  }
  return Buffer.concat([
    Buffer.from(SIGNATURE),
    chunk(
      'IHDR',
      Buffer.concat([uint32(width), uint32(height), Buffer.from(channels === 3 ? EIGHT_BIT_RGB : EIGHT_BIT_RGBA)]),
    ),
    chunk('IDAT', deflateSync(rows)),
    chunk('IEND', new Uint8Array()),
  ])
}
