import { show, suggest } from '@murmura/ecs-core/base'
import { createParser, type Expression, ExpressionError } from '@murmura/formats/expression'
import type { XmlElement } from '@murmura/formats/files'
import type { Elements } from './elements.ts'
import { Op } from './program.ts'

const parser = createParser({
  name: /\$\d+|\$?[A-Za-z_][\w.]*/,
  number: /\d+\.?\d*|\.\d+/,
  prefix: ['-', '+'],
  infix: [{ operators: ['+', '-'] }, { operators: ['*', '/', '%'] }],
})
const OPERATORS: Readonly<Record<string, number>> = {
  '+': Op.add,
  '-': Op.subtract,
  '*': Op.multiply,
  '/': Op.divide,
  '%': Op.remainder,
}
const VARIABLES = ['$rank', '$rand', ...[...'123456789'].map((digit) => `$${digit}`)]

/** Collects instructions, and turns expressions into them. */
export class Assembler {
  readonly code: number[] = []
  readonly lines: number[] = []
  readonly numbers: number[] = []
  private readonly elements: Elements

  constructor(elements: Elements) {
    this.elements = elements
  }

  /** Adds an instruction and returns its address. */
  emit(source: XmlElement, operation: number, first = 0, second = 0): number {
    const address = this.code.length
    this.code.push(operation, first, second)
    this.lines.push(source.line)
    return address
  }

  /** Adds the instructions that leave an element's value on the stack. */
  value(element: XmlElement): void {
    const { name, text } = element
    if (text === '') throw this.elements.error(element, `<${name}> is empty. Give it a number or an expression.`)
    try {
      this.expression(element, parser.parse(text))
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error
      throw this.elements.error(element, `<${name}> has a bad expression, ${show(text)}: ${error.message}.`)
    }
  }

  private expression(source: XmlElement, node: Expression): void {
    if (node.kind === 'number') this.emit(source, Op.number, this.numbers.push(node.value) - 1)
    else if (node.kind === 'name') this.variable(source, node.name)
    else if (node.kind === 'unary') {
      this.expression(source, node.operand)
      if (node.operator === '-') this.emit(source, Op.negate)
    } else if (node.kind === 'binary') {
      this.expression(source, node.left)
      this.expression(source, node.right)
      this.emit(source, OPERATORS[node.operator])
    }
  }

  private variable(source: XmlElement, name: string): void {
    const index = VARIABLES.indexOf(name)
    if (index < 0)
      throw this.elements.error(source, `BulletML has no variable ${show(name)}. ${suggest(name, VARIABLES)}`)
    this.emit(source, [Op.rank, Op.rand][index] ?? Op.parameter, index - 2)
  }
}
