import { closest, MurmuraError, messageOf, show, suggest } from '@murmura/ecs-core/base'
import type { XmlElement } from '@murmura/formats/files'
import { referencedKey } from '../blackboard/port.ts'
import { type NodeOptions, SCRIPT_OPTIONS } from '../node.ts'
import { type LiteralType, type PortTexts, parseLiteral } from './attributes.ts'
import { type Arity, BUILT_INS, type BuiltIn, LEAF, MANY, ONE } from './built-ins.ts'
import { MODEL_KINDS, type Model, requiredAttribute, type Source } from './documents.ts'
import type { TreeSet } from './tree-set.ts'
import { libraryNames, modernPort, VERSION_3_NAMES } from './versions.ts'

/** One use of a node in a file. */
export interface Use {
  readonly id: string
  /** `Action`, `Condition`, `Control` or `Decorator`, if the file says. */
  readonly kind: string | undefined
  readonly ports: PortTexts
  readonly model: Model | undefined
  /** Undefined for a node of the user's own, even if it has a built-in one's name. */
  readonly builtIn: BuiltIn | undefined
  readonly element: XmlElement
  readonly source: Source
  readonly origin: string
  warn(problem: string): void
}

export const ARITIES: Readonly<Record<string, Arity | undefined>> = {
  Action: LEAF,
  Condition: LEAF,
  Decorator: ONE,
  Control: MANY,
}
const SCRIPT_ATTRIBUTES = new Map(SCRIPT_OPTIONS.map((name) => [`_${name}`, name]))
const OTHER_ATTRIBUTES = ['_autoremap', '__autoremap', '__shared_blackboard', '_description', '_uid', '_fullpath']

function fits([min, max]: Arity, { children }: XmlElement): boolean {
  return children.length >= min && children.length <= max
}

function literalTypeOf(declared = ''): LiteralType | undefined {
  if (declared === 'bool') return 'boolean'
  if (declared === 'double' || declared === 'float') return 'number'
  return /^((unsigned )?(int|long|short)|unsigned|(std::)?(u?int\d+_t|size_t))$/.test(declared)
    ? 'whole number'
    : undefined
}

export function checkPorts(id: string, given: PortTexts, known: readonly string[]): void {
  const stray = Object.keys(given).find((port) => !known.includes(port))
  if (stray !== undefined) throw new MurmuraError(`${id} has no port "${stray}". ${suggest(stray, known)}`)
}

export function defaultsOf(model: Model | undefined): Record<string, string> {
  return Object.fromEntries(
    [...(model?.ports ?? [])].flatMap(([name, port]) => (port.default === undefined ? [] : [[name, port.default]])),
  )
}

/**
 * Whether an element with a built-in node's name is some other node, as a `Sleep` from before the library had one is.
 * `declared` says that the file writes it as users' nodes are written. A slip of the pen stays an error.
 */
function isNamesake({ arity, ports }: BuiltIn, element: XmlElement, given: string[], declared: boolean): boolean {
  const foreign = given.filter((port) => !ports.includes(port))
  if (foreign.some((port) => closest(port, ports))) return false
  const sharesNoPort = ports.length > 0 && foreign.length === given.length
  if (!declared) return sharesNoPort && foreign.length > 0
  return foreign.length > 0 || !fits(arity, element) || (sharesNoPort && arity === LEAF)
}

/** What an element says of its node. */
export function useOf(set: TreeSet, source: Source, element: XmlElement): Use {
  const { file, version, documents } = source
  const warn = (problem: string): void => documents.warn(file, element, problem)
  const explicit = MODEL_KINDS.includes(element.name)
  const isCall = element.name.startsWith('SubTree') && explicit
  const id = explicit ? requiredAttribute(file, element, 'ID') : element.name
  const model = isCall ? undefined : set.nodeModel(id, documents)
  const names = Object.keys(element.attributes).filter((name) => !/^(name$|ID$|_)/.test(name))
  const ports = Object.fromEntries(
    names.map((name) => [name, modernPort(element.attributes[name], version, model?.ports.get(name)?.output ?? false)]),
  )
  let builtIn = isCall ? undefined : BUILT_INS.get(id)
  if (builtIn && isNamesake(builtIn, element, names, explicit || model !== undefined)) {
    warn(`${id} does not fit the built-in ${id}(${builtIn.ports.join(', ')}), so it is a node to bind.`)
    builtIn = undefined
  }
  if (element.text !== '') warn(`the text ${show(element.text)} is ignored.`)
  for (const name of version === 4 ? libraryNames(element) : []) {
    const modern = VERSION_3_NAMES.get(name)
    if (modern) warn(`"${name}" is from BehaviorTree.CPP 3. Version 4 has "${modern}".`)
  }
  const modelled = model && fits(ARITIES[model.kind] as Arity, element) ? model.kind : undefined
  const kind = explicit ? element.name : modelled
  return { id, kind, ports, model, builtIn, element, source, origin: `${file}:${element.line}`, warn }
}

/** The label and the scripts of an element. */
export function optionsOf({ id, element, warn }: Use): NodeOptions {
  const options: Record<string, string> = { name: element.attributes.name || id }
  for (const [name, text] of Object.entries(element.attributes)) {
    const option = SCRIPT_ATTRIBUTES.get(name)
    if (option && text.trim() !== '') options[option] = text
    if (option || !name.startsWith('_') || OTHER_ATTRIBUTES.includes(name)) continue
    const meant = closest(name, [...SCRIPT_ATTRIBUTES.keys(), '_autoremap'])
    if (meant) throw new MurmuraError(`there is no attribute "${name}". Did you mean "${meant}"?`)
    warn(`the attribute "${name}" is ignored.`)
  }
  return options
}

/** Editors leave a model behind the code, so only the bound node can refuse a use. */
export function compareWithModel({ id, ports, element, warn }: Use, model: Model): void {
  const differs = (problem: string): void => warn(`${problem} The <TreeNodesModel> may be out of date.`)
  if (!fits(ARITIES[model.kind] as Arity, element)) {
    differs(`${id} is declared as <${model.kind}>, but its number of children is ${element.children.length}.`)
  }
  for (const [port, text] of Object.entries(ports)) {
    const type = literalTypeOf(model.ports.get(port)?.type)
    try {
      checkPorts(id, { [port]: text }, [...model.ports.keys()])
      if (type && text !== '' && referencedKey(port, text) === undefined) parseLiteral(port, text, type)
    } catch (error) {
      differs(messageOf(error))
    }
  }
}
