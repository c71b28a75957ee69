import { closest, MurmuraError, show, suggest } from '@murmura/ecs-core/base'
import type { XmlElement } from '@murmura/formats/files'
import { referencedKey } from '../blackboard/port.ts'
import { asNode, checkChildren, MAX_DEPTH, Node, type NodeOptions, SCRIPT_OPTIONS, type TreeNode } from '../node.ts'
import { subtree } from '../nodes/keys.ts'
import { Attributes, type LiteralType, parseLiteral } from './attributes.ts'
import { type Arity, BUILT_INS, LEAF, MANY, ONE, VERSION_3_NAMES } from './built-ins.ts'
import {
  type Documents,
  MODEL_KINDS,
  type Model,
  PlacedError,
  requiredAttribute,
  type TreeElement,
} from './documents.ts'

/** What a name in a file stands for: a leaf, or a function that makes a node from its children. */
export type Binding = TreeNode | ((...children: TreeNode[]) => TreeNode)

/** One use of a node in a file. */
export interface Use {
  readonly id: string
  /** `Action`, `Condition`, `Control` or `Decorator`, if the file says. */
  readonly kind: string | undefined
  readonly ports: Readonly<Record<string, string>>
  readonly children: number
  readonly origin: string
}

const ARITIES: Readonly<Record<string, Arity>> = { Action: LEAF, Condition: LEAF, Decorator: ONE, Control: MANY }
const SCRIPT_ATTRIBUTES = new Map(SCRIPT_OPTIONS.map((name) => [`_${name}`, name]))
const OTHER_ATTRIBUTES = ['_autoremap', '_description', '_uid', '_fullpath']

function literalTypeOf(declared = ''): LiteralType | undefined {
  if (declared === 'bool') return 'boolean'
  if (declared === 'double' || declared === 'float') return 'number'
  return /^((unsigned )?(int|long|short)|unsigned|(std::)?(u?int\d+_t|size_t))$/.test(declared)
    ? 'whole number'
    : undefined
}

function refuseVersion3(name: string): void {
  const modern = VERSION_3_NAMES.get(name)
  if (modern) throw new MurmuraError(`"${name}" is from BehaviorTree.CPP 3. Version 4 has "${modern}".`)
}

function checkPorts(id: string, given: Use['ports'], known: readonly string[]): void {
  for (const port of Object.keys(given)) {
    if (known.includes(port)) continue
    refuseVersion3(port)
    throw new MurmuraError(`${id} has no port "${port}". ${suggest(port, known)}`)
  }
}

function defaultsOf(model: Model | undefined): Record<string, string> {
  const declared = [...(model?.ports ?? [])].filter(([name]) => !name.startsWith('_'))
  return Object.fromEntries(
    declared.flatMap(([name, port]) => (port.default === undefined ? [] : [[name, port.default]])),
  )
}

function checkAgainstModel({ id, ports }: Use, model: Model): void {
  checkPorts(id, ports, [...model.ports.keys()])
  for (const [port, text] of Object.entries(ports)) {
    const type = literalTypeOf(model.ports.get(port)?.type)
    if (type && text !== '' && referencedKey(port, text) === undefined) parseLiteral(port, text, type)
  }
}

function applyBinding(binding: Binding, use: Use, children: Node[], model: Model | undefined): TreeNode {
  const place = `the binding of ${use.id}`
  if (typeof binding !== 'function' && children.length > 0) {
    throw new MurmuraError(
      `${use.id} has children, so bind it to a function, such as one from decorator() or composite().`,
    )
  }
  const node = asNode(place, typeof binding === 'function' ? binding(...children) : binding)
  const { portNames } = node.spec
  if (portNames === undefined) return node
  checkPorts(place, use.ports, portNames)
  const defaults = Object.entries(defaultsOf(model)).filter(([port]) => portNames.includes(port))
  return node.with({ ports: { ...Object.fromEntries(defaults), ...use.ports } })
}

/** Turns the elements of a file's trees into nodes. */
export class Assembler {
  private readonly documents: Documents
  private readonly bindingOf: (use: Use) => Binding | undefined
  private readonly finished = new Map<string, Node>()
  private readonly calling: string[] = []
  private depth = 0

  /** `bindingOf` is asked about every node but subtree calls. It may leave only built-in ones unbound. */
  constructor(documents: Documents, bindingOf: (use: Use) => Binding | undefined) {
    this.documents = documents
    this.bindingOf = bindingOf
  }

  tree({ id, file, element }: TreeElement): Node {
    let root = this.finished.get(id)
    if (root === undefined) {
      this.calling.push(id)
      root = this.node(file, element.children[0])
      this.calling.pop()
      this.finished.set(id, root)
    }
    return root
  }

  private node(file: string, element: XmlElement): Node {
    try {
      if (++this.depth > MAX_DEPTH)
        throw new MurmuraError(`with subtrees expanded, a tree is at most ${MAX_DEPTH} deep.`)
      const use = this.useOf(file, element)
      const options = this.optionsOf(file, element, use.id)
      const made = element.name === 'SubTree' ? this.call(use, element) : this.instantiate(use, file, element)
      const { spec, options: own } = asNode(use.id, made)
      this.depth--
      return new Node(spec, { ...own, ...options }, use.origin)
    } catch (error) {
      if (error instanceof PlacedError || !(error instanceof MurmuraError)) throw error
      throw new PlacedError(file, element, error.message)
    }
  }

  private useOf(file: string, element: XmlElement): Use {
    const explicit = MODEL_KINDS.includes(element.name)
    const id = explicit ? requiredAttribute(file, element, 'ID') : element.name
    const isPort = (name: string): boolean => name !== 'name' && name !== 'ID' && !name.startsWith('_')
    if (element.text !== '') this.documents.warn(file, element, `the text ${show(element.text)} is ignored.`)
    return {
      id,
      kind: explicit ? element.name : this.documents.nodeModels.get(id)?.kind,
      ports: Object.fromEntries(Object.entries(element.attributes).filter(([name]) => isPort(name))),
      children: element.children.length,
      origin: `${file}:${element.line}`,
    }
  }

  private optionsOf(file: string, element: XmlElement, id: string): NodeOptions {
    const options: Record<string, string> = { name: element.attributes.name || id }
    for (const [name, text] of Object.entries(element.attributes)) {
      const option = SCRIPT_ATTRIBUTES.get(name)
      if (option && text.trim() !== '') options[option] = text
      if (option || !name.startsWith('_') || OTHER_ATTRIBUTES.includes(name)) continue
      refuseVersion3(name)
      const meant = closest(name, [...SCRIPT_ATTRIBUTES.keys(), '_autoremap'])
      if (meant) throw new MurmuraError(`there is no attribute "${name}". Did you mean "${meant}"?`)
      this.documents.warn(file, element, `the attribute "${name}" is ignored.`)
    }
    return options
  }

  private instantiate(use: Use, file: string, element: XmlElement): TreeNode {
    const builtIn = BUILT_INS.get(use.id)
    const model = builtIn ? undefined : this.documents.nodeModels.get(use.id)
    if (model === undefined) refuseVersion3(use.id)
    const binding = this.bindingOf(use)
    const nodes = element.children.map((child) => this.node(file, child))
    const children = checkChildren(use.id, nodes, ...(builtIn?.arity ?? ARITIES[use.kind ?? ''] ?? [0]))
    if (model) checkAgainstModel(use, model)
    if (binding !== undefined || builtIn === undefined) return applyBinding(binding as Binding, use, children, model)
    checkPorts(use.id, use.ports, builtIn.ports)
    return builtIn.build(new Attributes(element), children)
  }

  private call({ id, ports }: Use, element: XmlElement): TreeNode {
    const { trees, subtreeModels } = this.documents
    const target = trees.get(id)
    if (target === undefined) {
      throw new MurmuraError(
        `there is no tree "${id}" in this file or in one that it includes. ${suggest(id, trees.keys())}`,
      )
    }
    if (this.calling.includes(id)) throw new MurmuraError(`a tree calls itself: ${[...this.calling, id].join(' > ')}.`)
    if (element.children.length > 0)
      throw new MurmuraError(`a <SubTree> takes no children. They go in the tree "${id}".`)
    const autoremap = parseLiteral('_autoremap', element.attributes._autoremap || 'false', 'boolean') === 1
    const model = autoremap ? undefined : subtreeModels.get(id)
    const keys = { ...defaultsOf(model), ...ports }
    for (const port of model?.ports.keys() ?? []) {
      if (port.startsWith('_') || Object.hasOwn(keys, port)) continue
      throw new MurmuraError(`the port "${port}" of the tree "${id}" has no default. Map it, or set _autoremap="true".`)
    }
    return subtree({ keys, autoremap }, this.tree(target))
  }
}
