import { MurmuraError } from '@murmura/ecs-core'
import { closest, show, suggest } from '@murmura/ecs-core/base'
import type { XmlElement } from '@murmura/formats/files'
import { Mode } from './program.ts'

const DEFINITIONS = ['action', 'fire', 'bullet']
const COMMANDS = [
  'repeat',
  'wait',
  'changeDirection',
  'changeSpeed',
  'accel',
  'vanish',
  'actionRef',
  'fireRef',
  'bulletRef',
]
const VALUES = ['direction', 'speed', 'horizontal', 'vertical', 'term', 'times', 'param']
const KNOWN = [...DEFINITIONS, ...COMMANDS, ...VALUES]
const ORIENTATIONS = ['none', 'vertical', 'horizontal']

/** A BulletML file's elements, checked and indexed. */
export class Elements {
  readonly file: string
  readonly horizontal: boolean
  /** Every action, fire and bullet, in the order of the file. */
  readonly definitions: XmlElement[] = []
  private readonly labelled = new Map(DEFINITIONS.map((kind) => [kind, new Map<string, XmlElement>()]))

  constructor(root: XmlElement, file: string) {
    this.file = file
    if (root.name !== 'bulletml')
      throw this.error(root, `the top element must be <bulletml>, but it is <${root.name}>.`)
    this.horizontal = this.typeOf(root, ORIENTATIONS, 'none') === 'horizontal'
    for (const child of root.children) this.index(child)
  }

  error(element: XmlElement, problem: string): MurmuraError {
    return new MurmuraError(`${this.file}:${element.line}: ${problem}`)
  }

  /** The first child of the first of these names that there is. */
  child(element: XmlElement, ...names: string[]): XmlElement | undefined {
    return names.flatMap((name) => element.children.find((each) => each.name === name) ?? [])[0]
  }

  required(element: XmlElement, ...names: string[]): XmlElement {
    const found = this.child(element, ...names)
    if (found !== undefined) return found
    throw this.error(element, `<${element.name}> needs a child ${names.map((name) => `<${name}>`).join(' or ')}.`)
  }

  /** What an `actionRef`, `fireRef` or `bulletRef` names. */
  target(reference: XmlElement): XmlElement {
    const kind = reference.name.slice(0, -'Ref'.length)
    const known = this.labelled.get(kind) as Map<string, XmlElement>
    const { label } = reference.attributes
    if (label === undefined) throw this.error(reference, `<${reference.name}> needs a "label".`)
    const found = known.get(label)
    if (found !== undefined) return found
    throw this.error(reference, `no <${kind}> has the label ${show(label)}. ${suggest(label, known.keys())}`)
  }

  mode(value: XmlElement): number {
    const isDirection = value.name === 'direction'
    const types = Object.keys(Mode).filter((type) => isDirection || type !== 'aim')
    return Mode[this.typeOf(value, types, isDirection ? 'aim' : 'absolute') as keyof typeof Mode]
  }

  private typeOf(element: XmlElement, types: readonly string[], fallback: string): string {
    const { type = fallback } = element.attributes
    if (types.includes(type)) return type
    throw this.error(element, `the type of <${element.name}> cannot be ${show(type)}. ${suggest(type, types)}`)
  }

  private index(element: XmlElement): void {
    const { name, attributes } = element
    if (!KNOWN.includes(name))
      throw this.error(element, `BulletML has no element <${name}> here. ${suggest(name, KNOWN)}`)
    for (const attribute of Object.keys(attributes)) {
      const meant = closest(attribute, ['type', 'label']) ?? attribute
      if (meant !== attribute)
        throw this.error(element, `<${name}> has no attribute "${attribute}". Did you mean "${meant}"?`)
    }
    if (DEFINITIONS.includes(name)) this.definitions.push(element)
    if (attributes.label !== undefined) this.labelled.get(name)?.set(attributes.label, element)
    for (const child of element.children) this.index(child)
  }
}
