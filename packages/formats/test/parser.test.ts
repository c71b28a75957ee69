import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { createParser, type Expression, ExpressionError } from '../src/expression/index.ts'

const arithmetic = createParser({
  name: /\$\w+/,
  number: /\d+\.?\d*|\.\d+/,
  prefix: ['-'],
  infix: [{ operators: ['+', '-'] }, { operators: ['*', '/'] }],
})

const wordy = createParser({
  name: /[a-z][\w.]*/i,
  number: /(\d+\.?\d*|\.\d+)(e[+-]?\d+)?/i,
  quotes: '"',
  escapes: { n: '\n' },
  prefix: ['-', 'NOT'],
  infix: [{ operators: ['OR'] }, { operators: ['AND'] }, { operators: ['==', '!=', '<', '<='] }],
  keywords: ['AND', 'OR', 'NOT', 'IF', 'TRUE'],
  functions: ['IF'],
  aliases: { '&&': 'AND', '!': 'NOT' },
  discouraged: { '=': '==' },
  closesAtEnd: true,
})

const scripts = createParser({
  name: /[a-z]\w*/,
  number: /\d+/,
  quotes: "'",
  prefix: ['!'],
  infix: [
    { operators: [':='], grouping: 'right' },
    { operators: ['?', ':'], grouping: 'conditional' },
    { operators: ['<', '<='], grouping: 'chain' },
    { operators: ['+'] },
  ],
  separator: ';',
})

function show(node: Expression): string {
  switch (node.kind) {
    case 'number':
    case 'string':
      return JSON.stringify(node.value)
    case 'name':
      return node.name
    case 'call':
      return `${node.name}[${node.arguments.map(show)}]`
    case 'unary':
      return `(${node.operator} ${show(node.operand)})`
    case 'binary':
      return `(${show(node.left)} ${node.operator} ${show(node.right)})`
    case 'chain':
      return `{${node.operators} ${node.operands.map(show)}}`
    case 'conditional':
      return `(${show(node.condition)} ? ${show(node.whenTrue)} : ${show(node.whenFalse)})`
  }
}

describe('a parser', () => {
  it.each([
    [arithmetic, '1 - 2 - 3*-$rank/.5', '((1 - 2) - ((3 * (- $rank)) / 0.5))'],
    [arithmetic, '(1+2.)\n*3', '((1 + 2) * 3)'],
    [wordy, 'not a == b && android or !-x.y', '((((NOT a) == b) AND android) OR (NOT (- x.y)))'],
    [wordy, 'if(true, "a\\nb\\t", 1e-3) != constructor', '(IF[TRUE,"a\\nb\\\\t",0.001] != constructor)'],
    [scripts, 'a := b := c ? 1 : d ? 2 : 3', '(a := (b := (c ? 1 : (d ? 2 : 3))))'],
    [scripts, 'a < b + 1 <= c', '{<,<= a,(b + 1),c}'],
  ])('follows its grammar: %#', (parser, source, expected) => {
    expect(show(parser.parse(source))).toBe(expected)
  })

  it('tells whole numbers from others, and where each piece starts', () => {
    expect(arithmetic.parse(' (2) + 2. ')).toMatchObject({
      start: 1,
      left: { integer: true, start: 1 },
      right: { integer: false, start: 7 },
    })
  })

  it('splits statements, but not inside text', () => {
    expect(scripts.parseStatements("a := ';';; b;").map(show)).toEqual(['(a := ";")', 'b'])
    expect(scripts.parseStatements(' ')).toEqual([])
    expect(() => scripts.parseStatements('a b')).toThrow('found "b" at character 3')
  })

  it('warns of the faults that the grammar tolerates', () => {
    const offsets: number[] = []
    expect(show(wordy.parse('(a = "b', (warning) => offsets.push(warning.offset)))).toBe('(a == "b")')
    expect(offsets).toEqual([3, 5, 7])
  })

  it.each([
    [arithmetic, '', 'Expected a value but found the end at character 1'],
    [arithmetic, '(1', 'Expected ")" but found the end at character 3'],
    [arithmetic, '1 2', 'Expected an operator or the end but found "2" at character 3'],
    [arithmetic, '1 % 2', 'Unexpected "%" at character 3'],
    [scripts, "'a", "Missing the closing '"],
    [scripts, 'a ? b', 'Expected ":"'],
    [wordy, 'IF 1', 'Expected "(" after IF'],
    [arithmetic, '('.repeat(100), 'Nested more than 64 deep'],
    [arithmetic, `${'-'.repeat(100)}1`, 'Nested more than 64 deep'],
    [arithmetic, '1+'.repeat(3000), 'Longer than 4096 characters'],
  ])('says what is wrong and where: %#', (parser, source, message) => {
    expect(() => parser.parse(source)).toThrow(message)
  })

  it('answers any text with a result or its own error', () => {
    const pieces = fc.constantFrom(...'( ) , ; ? : := < + - ! = " \' \\ 1 . a IF not $x 😀'.split(' '), ' ')
    const property = fc.property(fc.constantFrom(arithmetic, wordy, scripts), fc.array(pieces), (parser, parts) => {
      const source = parts.join('')
      try {
        expect(parser.parse(source).start).toBeLessThan(source.length)
      } catch (error) {
        expect(error).toBeInstanceOf(ExpressionError)
      }
    })
    fc.assert(property, { seed: 1, numRuns: 2000 })
  })
})

it('takes the longest operator, in whatever order the grammar lists them', () => {
  for (const operators of [
    ['<', '<=', '<<'],
    ['<<', '<=', '<'],
  ]) {
    const parser = createParser({ name: /[a-z]/, number: /\d+/, prefix: ['='], infix: [{ operators }] })
    expect(operators.map((operator) => parser.parse(`a${operator}b`).operator)).toEqual(operators)
  }
})
