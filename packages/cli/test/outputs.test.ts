import { readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { readXml } from '@murmura/formats/files'
import { expect, test } from 'vitest'
import { folderWith, murmura } from '../../../test/support/node.ts'
import { savePlot } from '../src/index.ts'
import { checkOutputs, writeAtomically } from '../src/io/files.ts'

const SCENARIO = `import { scenario } from 'murmura'
export default scenario('s', { setup: () => console.log('started') })`

test('outputs that cannot be written, or that would replace another file of the command, are refused', () => {
  const folder = folderWith({ 'real/in.json': '{}' })
  symlinkSync(join(folder, 'real'), join(folder, 'link'))
  const check = (a: string, b: string) => () =>
    checkOutputs({ '--a': a && `${folder}/${a}`, '--b': `${folder}/${b}` }, [join(folder, 'real/in.json')])
  expect(check('', 'b')).toThrow('is empty')
  expect(check('new/', 'b')).toThrow('it is a folder')
  expect(check('out', 'out/b')).toThrow('it is a folder')
  expect(check('real/in.json/a', 'b')).toThrow('a part of its path is not a folder')
  expect(check('a'.repeat(300), 'b')).toThrow('its name is too long')
  expect(check('real/a', 'link/a')).toThrow(/--b would write over .*, which --a writes/)
  expect(check('a', 'link/in.json')).toThrow('--b would write over the input')
  expect(check('real/a', 'link/b')).not.toThrow()
  expect(readdirSync(join(folder, 'real'))).toEqual(['in.json'])
})

test('a name may be as long as the disk allows', () => {
  const file = join(folderWith(), 'a'.repeat(255))
  writeAtomically(file, 'kept')
  expect(readFileSync(file, 'utf8')).toBe('kept')
})

test.each([
  ['run', '--save', 'a.png', '--picture', 'a.png'],
  ['run', '--record', 's.ts'],
  ['bench', '--csv', 'a', '--html', './a'],
])('%s %s is refused before the scenario starts', async (command, ...flags) => {
  const outcome = await murmura([command, 's.ts', ...flags], folderWith({ 's.ts': SCENARIO }))
  expect(outcome).toEqual({ status: 1, stdout: '', stderr: expect.stringMatching(/^error: --\w+ would write over/) })
})

test('an SVG is well-formed whatever its labels hold', () => {
  const file = join(folderWith(), 'plot.svg')
  savePlot(file, { title: '\x1b[1m<é🙂\0\ud800\uffff', series: [{ name: '\b', x: [1, 2], y: [1, 2] }] })
  expect(readXml(readFileSync(file)).name).toBe('svg')
  expect(readFileSync(file, 'utf8')).toContain('\ufffd[1m&#60;é🙂\ufffd\ufffd\ufffd')
})
