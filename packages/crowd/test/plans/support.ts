import { parseFloorPlan } from '@murmura/crowd'

export const box = (x0, y0, x1, y1) => [
  [x0, y0],
  [x1, y0],
  [x1, y1],
  [x0, y1],
]

export const areaOf = (ring) =>
  Math.abs(ring.reduce((sum, [x, z], at) => sum + ring.at(at - 1)[0] * z - x * ring.at(at - 1)[1], 0)) / 2

export const floorArea = ({ plan }) => plan.holes.reduce((left, hole) => left - areaOf(hole), areaOf(plan.outline))

/** `[minX, minZ, maxX, maxZ]`, to the centimetre. */
export const extent = (ring) =>
  [Math.min, Math.max].flatMap((pick) =>
    [0, 1].map((axis) => Math.round(pick(...ring.map((point) => point[axis])) * 100) / 100 + 0),
  )

const listed = (ring) => `(${[...ring, ring[0]].map((point) => point.join(' ')).join(', ')})`
export const polygon = (...rings) => `POLYGON (${rings.map(listed).join(', ')})`
export const collection = (...members) =>
  members.length === 0 ? 'GEOMETRYCOLLECTION EMPTY' : `GEOMETRYCOLLECTION (${members.join(', ')})`

export const readWkt = (text, options = {}) => parseFloorPlan(text, { file: 'a.wkt', ...options })
