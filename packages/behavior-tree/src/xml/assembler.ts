import { MurmuraError } from '@murmura/ecs-core/base'
import type { XmlElement } from '@murmura/formats/files'
import { asNode, checkChildren, MAX_DEPTH, Node, type TreeNode } from '../node.ts'
import { subtree } from '../nodes/keys.ts'
import { Attributes } from './attributes.ts'
import { callsByName, remappingOf } from './calls.ts'
import { identityOf, PlacedError, type Source, type TreeElement } from './documents.ts'
import type { TreeSet } from './tree-set.ts'
import { ARITIES, checkPorts, compareWithModel, defaultsOf, optionsOf, type Use, useOf } from './uses.ts'

/** What a name in a file stands for: a leaf, or a function that makes a node from its children. */
export type Binding = TreeNode | ((...children: TreeNode[]) => TreeNode)

function applyBinding(binding: Binding, use: Use, children: Node[]): TreeNode {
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
  const defaults = Object.entries(defaultsOf(use.model)).filter(([port]) => portNames.includes(port))
  return node.with({ ports: { ...Object.fromEntries(defaults), ...use.ports } })
}

/** Turns the elements of trees into nodes. */
export class Assembler {
  /** The identities of the trees that others have called. */
  readonly called = new Set<string>()
  protected readonly set: TreeSet
  private readonly bound: ReadonlyMap<string, Binding>
  private readonly unbound: (use: Use) => Binding
  private readonly finished = new Map<string, Node>()
  private readonly calling: TreeElement[] = []
  private depth = 0

  /** `unbound` is asked about each use of a node that is neither bound nor built in. */
  constructor(set: TreeSet, bound: ReadonlyMap<string, Binding>, unbound: (use: Use) => Binding) {
    this.set = set
    this.bound = bound
    this.unbound = unbound
  }

  tree(tree: TreeElement): Node {
    let root = this.finished.get(identityOf(tree))
    if (root === undefined) {
      this.calling.push(tree)
      root = this.node(tree.source, tree.element.children[0])
      this.calling.pop()
      this.finished.set(identityOf(tree), root)
    }
    return root
  }

  private node(source: Source, element: XmlElement): Node {
    try {
      if (++this.depth > MAX_DEPTH)
        throw new MurmuraError(`with subtrees expanded, a tree is at most ${MAX_DEPTH} deep.`)
      const use = useOf(this.set, source, element)
      const options = optionsOf(use)
      const { spec, options: own } = asNode(use.id, this.isCall(use) ? this.call(use) : this.instantiate(use))
      this.depth--
      return new Node(spec, { ...own, ...options }, use.origin)
    } catch (error) {
      if (error instanceof PlacedError || !(error instanceof MurmuraError)) throw error
      throw new PlacedError(source.file, element, error.message)
    }
  }

  private isCall(use: Use): boolean {
    if (use.kind?.startsWith('SubTree')) return true
    // A leaf is often named like the tree that it is in.
    return !this.bound.has(use.id) && !this.calling.some(({ id }) => id === use.id) && callsByName(this.set, use)
  }

  private instantiate(use: Use): TreeNode {
    const { id, kind, builtIn, model, ports, element, source } = use
    const binding = this.bound.get(id) ?? (builtIn ? undefined : this.unbound(use))
    const nodes = element.children.map((child) => this.node(source, child))
    const children = checkChildren(id, nodes, ...(builtIn?.arity ?? ARITIES[kind ?? ''] ?? [0]))
    if (model && !builtIn) compareWithModel(use, model)
    if (binding !== undefined || builtIn === undefined) return applyBinding(binding as Binding, use, children)
    checkPorts(id, ports, builtIn.ports)
    return builtIn.build(new Attributes(ports), children)
  }

  protected call(use: Use): TreeNode {
    const target = this.set.tree(use.id, use.source.documents)
    if (this.calling.includes(target)) {
      throw new MurmuraError(`a tree calls itself: ${[...this.calling, target].map(({ id }) => id).join(' > ')}.`)
    }
    if (use.kind === undefined) use.warn(`${use.id} is taken for a call of that tree, unless you bind it.`)
    this.called.add(identityOf(target))
    return subtree(remappingOf(use, target), this.tree(target))
  }
}
