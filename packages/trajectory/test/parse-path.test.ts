import { MurmuraError } from '@murmura/ecs-core'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { parsePath } from '../src/index.ts'
import { pathData } from './random-paths.ts'

const TEXT = `{
  // Out, then round.
  "type": "sequence_holder",
  "param": {
    "départ": { "type": "linear", "param": { "speed": 2, "direction": 0, "ending_phase": 2 } },
    "tour": { "type": "circle", "param": { "radius": 1, "angular_speed": 180 } },
  },
}`

function warningsOf(text) {
  const warnings: string[] = []
  parsePath(text, { file: 'a.json', onWarning: (message) => warnings.push(message) })
  return warnings
}

describe('parsePath', () => {
  it.each([
    ['text', TEXT],
    ['a BOM and CRLF', Buffer.from(`\ufeff${TEXT.replaceAll('\n', '\r\n')}`)],
    ['UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
    ['Latin-1', Buffer.from(TEXT, 'latin1')],
  ])('reads %s', (_, source) => {
    expect(parsePath(source).at(2)).toEqual([0, 0])
    expect(parsePath(source).at(1.5)).toEqual([1, 1])
  })

  it('gives the place of a bad value', () => {
    expect(() => parsePath(TEXT.replace('"radius": 1', '"radius": "1"'), { file: 'a.json' })).toThrow(
      'a.json:6:44: param.tour.param.radius must be a finite number, but got "1".',
    )
    expect(() => parsePath('[]', { file: 'a.json' })).toThrow('a.json:1:1: the path must be an object with a "type"')
  })

  it('points out misspelt keys and children that will not run as written', () => {
    expect(warningsOf(TEXT)).toEqual([])
    expect(warningsOf(TEXT.replace('ending_phase', 'ending_phse'))).toEqual([
      expect.stringMatching(/^a.json:5:\d+: .*ending_phse is ignored. Did you mean "ending_phase"\?/),
    ])
    expect(warningsOf(TEXT.replace('ending_phase', 'distance'))[0]).toMatch(/Did you mean "ending_phase"/)
    expect(warningsOf(TEXT.replace('départ', '2').replace('tour', '1'))[0]).toMatch(/a.json:4:3: .*ascending order/)
  })

  it('answers damaged files with a path or an error of its own', () => {
    const scrap = fc.constantFrom('', '-', '0', '1e300', '[', ']', '{', '}', '"', ',', 'null', '[]', '"__proto__"')
    fc.assert(
      fc.property(pathData, fc.nat(), fc.nat(6), scrap, (data, at, length, insert) => {
        const text = JSON.stringify(data)
        const damaged = text.slice(0, at % text.length) + insert + text.slice((at % text.length) + length)
        try {
          expect(parsePath(damaged, { onWarning() {} }).endTime).toBeGreaterThanOrEqual(0)
        } catch (error) {
          expect(error).toBeInstanceOf(MurmuraError)
        }
      }),
      { seed: 5, numRuns: 1500 },
    )
  })
})
