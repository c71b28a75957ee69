import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { MurmuraError } from '../../ecs-core/src/index.ts'
import { decodeText, readJson, readXml, writtenKeys } from '../src/files/index.ts'

const latin1 = (text) => Buffer.from(text, 'latin1')
const utf16 = (text) => Buffer.from(text, 'utf16le')
const quoted = (hex) => Buffer.from(`22${hex}22`, 'hex')

describe('decodeText', () => {
  test.each([
    ['UTF-8', Buffer.from('é弾😀'), 'é弾😀'],
    ['UTF-8 with a mark', Buffer.from('\ufeffé'), 'é'],
    ['UTF-8 with a bad byte', Buffer.concat([Buffer.from('弾幕です'), latin1('\xff')]), '弾幕です\ufffd'],
    ['a string with a mark and mixed line ends', '\ufeffa\r\nb\rc\n\x1a', 'a\nb\nc\n'],
    ['an ArrayBuffer', Uint8Array.of(104, 105).buffer, 'hi'],
    ['UTF-16 with a mark', utf16('\ufeff弾幕'), '弾幕'],
    ['big-endian UTF-16 with a mark', utf16('\ufeff弾幕').swap16(), '弾幕'],
    ['UTF-16 without a mark', utf16('<a>弾</a>'), '<a>弾</a>'],
    ['big-endian UTF-16 without a mark', utf16('{"é":1}').swap16(), '{"é":1}'],
    ['Shift_JIS', quoted('82b182f182c982bf82cd'), '"こんにちは"'],
    ['Shift_JIS without kana', quoted('9265968b'), '"弾幕"'],
    ['EUC-JP', quoted('a4b3a4f3a4cba4c1a4cf'), '"こんにちは"'],
    ['EUC-JP without kana', quoted('c3c6cbeb'), '"弾幕"'],
    ['Latin-1 that is also valid Shift_JIS', latin1('éléphant'), 'éléphant'],
    ['Latin-1 that is also valid EUC-JP', latin1('Größe'), 'Größe'],
    ['Windows punctuation', latin1('it\x92s 5 \x80'), 'it’s 5 €'],
    ['a declared encoding', latin1('<?xml encoding="koi8-r"?>\xc4\xc1'), '<?xml encoding="koi8-r"?>да'],
    ['UTF-8 declared as something else', Buffer.from('<?xml encoding="latin1"?>é'), '<?xml encoding="latin1"?>é'],
    ['Latin-1 declared as UTF-16', latin1('<?xml encoding="UTF-16"?>é'), '<?xml encoding="UTF-16"?>é'],
    ['an unknown declared encoding', latin1('<?xml encoding="ansi"?>é'), '<?xml encoding="ansi"?>é'],
  ])('reads %s', (_, source, text) => expect(decodeText(source)).toBe(text))

  test.each([
    [new Uint8Array(), 'a.txt: the file is empty'],
    ['\ufeff \n', 'empty'],
    [gzipSync('{}'), 'gzip'],
    [latin1('ab\0\0\0\0cd'), 'binary data'],
    [utf16('{}').toString(), 'pass its bytes'],
    ['x'.repeat(101), 'over the limit of 100'],
    [undefined, 'but got undefined'],
  ])('names what is wrong with file %#', (source, cause) => {
    expect(() => decodeText(source, { file: 'a.txt', maxBytes: 100 })).toThrow(cause)
  })
})

describe('readJson', () => {
  test('agrees with JSON.parse', () => {
    const agrees = (text) => {
      expect(readJson(Buffer.from(text)).value).toEqual(JSON.parse(text))
    }
    fc.assert(fc.property(fc.json({ stringUnit: 'grapheme' }), agrees), { seed: 1, numRuns: 300 })
  })

  test('takes comments and trailing commas, and finds the place of a path', () => {
    const json = readJson('// paths\r\n{\r\n  "list": [\r\n    1, /* two */\r\n    { "x": 2, },\r\n  ],\r\n}', {
      file: 'a.json',
    })
    expect(json.value).toEqual({ list: [1, { x: 2 }] })
    expect([[], ['list'], ['list', 0], ['list', 1, 'missing']].map(json.lineOf)).toEqual([2, 3, 4, 5])
    expect(json.placeOf(['list', 1, 'x'])).toBe('a.json:5:7')
  })

  test('keeps the written order of keys, and "__proto__" as a key', () => {
    const { value } = readJson('{ "b": 0, "2": 0, "__proto__": { "polluted": true }, "1": 0 }')
    expect(writtenKeys(value)).toEqual(['b', '2', '__proto__', '1'])
    expect(Object.getPrototypeOf(value)).toBe(Object.prototype)
    expect(writtenKeys({ b: 0, a: 0 })).toEqual(['b', 'a'])
  })

  test.each([
    ['{\n "a": 1,\n "a": 2 }', 'a.json:3:2: the key "a" is already on line 2'],
    ['{ “a”: 1 }', 'a.json:1:3: “ is a curly quote'],
    ["{ 'a': 1 }", 'single quotes'],
    ['{ a: 1 }', 'double quotes'],
    ['[1\n 2]', 'a.json:2:2: expected a comma'],
    ['[\u00a01]', 'U+00A0'],
    ['[−1]', 'typographic dash'],
    ['[.5]', 'not a JSON number'],
    ['[True]', 'Write true, false or null'],
    ['[1e999]', 'too large'],
    ['{ "a": [1', 'ends too soon'],
    ['{} {}', 'more after the end'],
    ['```json\n{}\n```', 'code fence'],
    ['<html>', 'looks like XML'],
    ['['.repeat(1e6), 'a.json:1:257: values are nested more than 256 deep'],
  ])('names what is wrong with file %#', (text, cause) =>
    expect(() => readJson(text, { file: 'a.json' })).toThrow(cause),
  )
})

describe('readXml', () => {
  const untidy = `
<!-- made -- by hand -->
<?xml version="1.0" encoding="Shift_JIS"?>
<!DOCTYPE root SYSTEM "absent.dtd" [ <!ELEMENT root ANY> ]>
<root note="😀 a > b">
  <wait> 1<!-- <wait> -->0 &lt; <![CDATA[<2>]]> </wait>
  <fire/>
</root>`

  test('gives elements with their text and lines, whatever comes before the root', () => {
    expect(readXml(untidy)).toEqual({
      name: 'root',
      attributes: { note: '😀 a > b' },
      text: '',
      line: 5,
      children: [
        { name: 'wait', attributes: {}, text: '10 < <2>', children: [], line: 6 },
        { name: 'fire', attributes: {}, text: '', children: [], line: 7 },
      ],
    })
  })

  test('takes nesting up to the limit', () => {
    const nested = (depth) => '<a>'.repeat(depth) + '</a>'.repeat(depth)
    expect(readXml(nested(1000), { maxDepth: 1000 }).name).toBe('a')
    expect(() => readXml(nested(257))).toThrow('more than 256 deep')
  })

  test.each([
    ['<a>😀😀\n<b>\n</a>', 'a.xml:3:1: Missing end tag for element b'],
    ['<a b=“1”/>', 'a.xml:1:6: “ is a curly quote'],
    ['<a>1 < 2</a>', '&lt;'],
    ['<a b="x && y"/>', '&amp;'],
    ['<!DOCTYPE a [<!ENTITY e SYSTEM "absent.txt">]><a>&e;</a>', "isn't defined: &e;"],
    ['<a><b>', 'cut short'],
    ['{}', 'looks like JSON'],
    ['<a b="/>">'.repeat(1e5), 'nested more than'],
    [`<!DOCTYPE a SYSTEM "[<!--">${'<a>'.repeat(1e5)}`, 'nested more than'],
    ['<!--'.repeat(1e5), 'comment'],
  ])('names what is wrong with file %#', (text, cause) => expect(() => readXml(text, { file: 'a.xml' })).toThrow(cause))

  test.each([
    ['XML', readXml, untidy],
    ['JSON', readJson, '{ "a": [1, -2.5e3, true, null, { "é": "\\u00e9" },], /* note */ "b": {} }'],
  ])('damaged %s ends in a result or an error of ours', (_, read, sample) => {
    const byte = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from(sample)))
    const edits = fc.array(fc.tuple(fc.nat(sample.length), fc.nat(4), fc.array(byte, { maxLength: 3 })), {
      maxLength: 4,
    })
    const survives = (changes) => {
      const bytes = [...Buffer.from(sample)]
      for (const [at, removed, added] of changes) bytes.splice(at, removed, ...added)
      try {
        read(Uint8Array.from(bytes))
      } catch (error) {
        expect(error).toBeInstanceOf(MurmuraError)
      }
    }
    fc.assert(fc.property(edits, survives), { seed: 1, numRuns: 2000 })
  })
})

test('a file of exactly the greatest size is read', () => {
  expect(decodeText(latin1('abcd'), { maxBytes: 4 })).toBe('abcd')
  expect(() => decodeText(latin1('abcde'), { maxBytes: 4 })).toThrow(MurmuraError)
})

test("an element's text is joined across its children and comments", () => {
  expect(readXml('<a> 1<b>no</b>+<!-- no -->2<c/><![CDATA[<3]]> </a>').text).toBe('1+2<3')
})
