import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { folderWith, murmura } from '../../../test/support/node.ts'

const FILES = {
  'out & back.json':
    '{ "type": "linear", "param": { "speed": 10, "direction": 90, "acceleration": -5, "ending_phase": 20 } }',
  'typo.json': '{ "type": "circle", "param": { "radius": 1, "angular_speed": 90, "angel": 5 } }',
  'bad.json': '{\n"type": "circle",\n"param": { "radius": 1 } }',
}

describe('trajectory files', () => {
  test('trace prints a table that ends at the end', async () => {
    const { stdout } = await murmura(['trace', 'out & back.json', '--step', '1.5'], folderWith(FILES))
    const [title, , , ...rows] = stdout.trim().split('\n')
    expect(title).toBe('out & back.json: linear that ends after 4 s at (0, 0)')
    expect(rows.map((row) => row.trim().split(/ +/).join())).toEqual([
      '0,0,0,0',
      '1.5,0,9.375,0.46875',
      '3,0,7.5,0.625',
      '4,0,0,1',
    ])
  })

  test('trace keeps warnings out of its JSON, and plots', async () => {
    const folder = folderWith(FILES)
    const { stdout, stderr } = await murmura(
      'trace typo.json --seconds 2 --step 2 --json --picture a.svg'.split(' '),
      folder,
    )
    expect(JSON.parse(stdout)).toMatchObject({ endTime: null, samples: [{ t: 0 }, { t: 2, displacement: [-2, 0] }] })
    expect(stderr).toContain('Did you mean "angle"')
    expect(readFileSync(`${folder}/a.svg`, 'utf8')).toContain('typo.json')
  })

  test('trace refuses a step that is not a positive number', async () => {
    const { status, stderr } = await murmura(['trace', 'out & back.json', '--step', 'fast'], folderWith(FILES))
    expect([status, stderr]).toEqual([1, expect.stringContaining('--step must be a finite number, above 0')])
  })

  test('check reports on each, and run plays one', async () => {
    const folder = folderWith(FILES)
    const { status, stdout, stderr } = await murmura(['check', 'bad.json', 'typo.json'], folder)
    expect([status, stderr]).toEqual([1, expect.stringContaining('bad.json:3:1: param.angular_speed is missing.')])
    expect(stdout).toMatch(/typo.json: ok, a trajectory: circle that never ends\n +warning: /)
    expect(JSON.parse((await murmura(['run', 'out & back.json', '--json'], folder)).stdout).tick).toBe(241)
  })
})
