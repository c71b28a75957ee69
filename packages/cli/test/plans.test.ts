import { expect, test } from 'vitest'
import { folderWith, murmura } from '../../../test/support/node.ts'

const FILES = {
  'far.WKT': `GEOMETRYCOLLECTION (GEOMETRYCOLLECTION (POLYGON ((5000 0, 5010 0, 5010 6, 5000 6), (5004 2, 5005 2, 5005 3, 5004 3))),
    GEOMETRYCOLLECTION (POLYGON ((5009 0, 5010 0, 5010 1, 5009 1)), POINT (5001 1)))`,
  'room.json': '{ "type": "Polygon", "coordinates": [[[0, 0], [4, 0], [4, 3], [0, 3], [0, 0]]] }',
  'empty.dxf': '0\nSECTION\n2\nENTITIES\n0\nENDSEC\n0\nEOF\n',
}

test('check sums up floor plans, with their warnings', async () => {
  const { status, stdout, stderr } = await murmura(['check', ...Object.keys(FILES)], folderWith(FILES))
  expect([status, stderr]).toEqual([1, expect.stringContaining('empty.dxf: there is no outline on a walkable layer')])
  expect(stdout).toContain(
    'far.WKT: ok, a floor plan: 10.0 x 6.0 m, 59.0 m² of floor, 1 hole, 1 exit, no start areas\n' +
      '  origin: (5000, 0)\n  warning: far.WKT: the point at (5001, 1) encloses no area',
  )
  expect(stdout).toContain('room.json: ok, a floor plan: 4.0 x 3.0 m, 12.0 m² of floor')
})
