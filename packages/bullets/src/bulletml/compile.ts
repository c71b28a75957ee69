import { checkOptions, getOrMake, show } from '@murmura/ecs-core/base'
import { type FileSource, readXml, type XmlElement } from '@murmura/formats/files'
import { Assembler } from './assembler.ts'
import { Elements } from './elements.ts'
import { type BulletML, INSTRUCTION, KEEP_PARAMETERS, NONE, Op, type Program } from './program.ts'

/** Options of `parseBulletML`. */
export interface ParseBulletMLOptions {
  /** The name that errors give the file. */
  readonly file?: string
}

const MAX_BYTES = 1 << 20
const MAX_DEPTH = 128
const MAX_TOPS = 256

/** Why a file with no top action does nothing, and what to change. */
function withoutTop({ file, definitions }: Elements): string {
  const label = definitions.find(({ name, attributes }) => name === 'action' && attributes.label)?.attributes.label
  const fix =
    label === undefined ? 'Put its commands in <action label="top">.' : `Rename one, such as ${show(label)}, to "top".`
  return `${file} fires nothing, since no action has a label that starts with "top". ${fix}`
}

/** Compiles every action, fire and bullet to a routine of its own. */
class Compiler {
  private readonly elements: Elements
  private readonly out: Assembler
  private readonly labels = new Map<string, number>()
  private readonly calls: [address: number, routine: XmlElement][] = []

  constructor(elements: Elements) {
    this.elements = elements
    this.out = new Assembler(elements)
  }

  compile(): Program {
    const { definitions, file, horizontal } = this.elements
    const { code, numbers, lines } = this.out
    const tops = definitions.filter(({ name, attributes }) => name === 'action' && attributes.label?.startsWith('top'))
    if (tops.length > MAX_TOPS)
      throw this.elements.error(tops[MAX_TOPS], `there are more than ${MAX_TOPS} top actions. Merge some.`)
    const starts = tops.map((top) => this.thread(top, [top]))
    const addresses = new Map(definitions.map((definition) => [definition, this.routine(definition)]))
    for (const [address, routine] of this.calls) {
      code[address + 1] = addresses.get(routine) as number
      if (code[address + INSTRUCTION] === Op.return) code[address] = Op.tailCall
    }
    return {
      file,
      horizontal,
      starts,
      tops: tops.map(({ attributes }) => attributes.label),
      labels: [...this.labels.keys()],
      warnings: tops.length === 0 ? [withoutTop(this.elements)] : [],
      code: Int32Array.from(code),
      numbers: Float64Array.from(numbers),
      lines: Int32Array.from(lines),
    }
  }

  private thread(owner: XmlElement, actions: readonly XmlElement[]): number {
    const start = this.out.code.length
    actions.forEach((action, index) => {
      if (index > 0) this.out.emit(action, Op.nextAction)
      this.command(action)
    })
    this.out.emit(owner, Op.end)
    return start
  }

  private routine(element: XmlElement): number {
    const { out } = this
    const actions = ['action', 'actionRef'].flatMap((name) => element.children.filter((child) => child.name === name))
    const script = element.name === 'bullet' && actions.length > 0 ? this.thread(element, actions) : NONE
    const start = out.code.length
    if (element.name === 'action') {
      for (const child of element.children) this.command(child)
      if (out.code.length === start) out.emit(element, Op.nothing)
    } else if (element.name === 'fire') {
      out.emit(element, Op.load, this.labelOf(element))
      this.muzzle(element)
      this.commandsFrom(element, 'bullet', 'bulletRef')
    } else {
      this.muzzle(element)
      out.emit(element, Op.shoot, this.labelOf(element), script)
    }
    out.emit(element, Op.return)
    return start
  }

  /** Published files put further commands after the body of a `repeat` or the bullet of a `fire`, and they run. */
  private commandsFrom(parent: XmlElement, ...names: string[]): void {
    const first = parent.children.indexOf(this.elements.required(parent, ...names))
    for (const child of parent.children.slice(first)) this.command(child)
  }

  private command(element: XmlElement): void {
    const { elements, out } = this
    const { name } = element
    if (name === 'action' || name === 'fire' || name === 'bullet') this.call(element, element, KEEP_PARAMETERS)
    else if (name.endsWith('Ref')) {
      const parameters = element.children.filter((child) => child.name === 'param')
      for (const parameter of parameters) out.value(parameter)
      this.call(element, elements.target(element), parameters.length)
    } else if (name === 'wait') this.withValue(element, Op.wait)
    else if (name === 'vanish') out.emit(element, Op.vanish)
    else if (name === 'repeat') {
      this.withValue(elements.required(element, 'times'), Op.repeat)
      const body = out.code.length
      this.commandsFrom(element, 'action', 'actionRef')
      out.emit(element, Op.loop, body)
    } else if (name === 'changeDirection' || name === 'changeSpeed' || name === 'accel') this.change(element)
  }

  private change(element: XmlElement): void {
    const { elements, out } = this
    this.withValue(elements.required(element, 'term'), Op.term)
    if (element.name === 'changeDirection') this.withMode(elements.required(element, 'direction'), Op.changeDirection)
    else if (element.name === 'changeSpeed') this.withMode(elements.required(element, 'speed'), Op.changeSpeed)
    else {
      const names = elements.horizontal ? ['vertical', 'horizontal'] : ['horizontal', 'vertical']
      names.forEach((name, axis) => {
        const value = elements.child(element, name)
        if (value === undefined) return
        out.value(value)
        if (elements.horizontal && axis === 1) out.emit(value, Op.negate)
        out.emit(value, Op.accelerate, elements.mode(value), axis)
      })
    }
  }

  private muzzle(element: XmlElement): void {
    for (const name of ['speed', 'direction'] as const) {
      const value = this.elements.child(element, name)
      if (value !== undefined) this.withMode(value, Op[name])
    }
  }

  private withMode(value: XmlElement, operation: number): void {
    this.withValue(value, operation, this.elements.mode(value))
  }

  private withValue(value: XmlElement, operation: number, operand = 0): void {
    this.out.value(value)
    this.out.emit(value, operation, operand)
  }

  private call(source: XmlElement, routine: XmlElement, parameters: number): void {
    this.calls.push([this.out.emit(source, Op.call, NONE, parameters), routine])
  }

  private labelOf({ attributes: { label } }: XmlElement): number {
    return label === undefined ? NONE : getOrMake(this.labels, label, () => this.labels.size)
  }
}

/** Reads and compiles a BulletML 0.21 file of up to 1 MiB, nested up to 128 deep. An error names the file and the line. */
export function parseBulletML(source: FileSource, options: ParseBulletMLOptions = {}): BulletML {
  checkOptions('parseBulletML', options, ['file'])
  const { file = 'BulletML' } = options
  return new Compiler(new Elements(readXml(source, { file, maxBytes: MAX_BYTES, maxDepth: MAX_DEPTH }), file)).compile()
}
