import { checkOptions, closest, MurmuraError, messageOf, show, suggest } from '@murmura/ecs-core/base'
import { type FileSource, type ReadOptions, readXml, type XmlElement } from '@murmura/formats/files'

/** Options of `parseBehaviorTrees`. */
export interface TreeFileOptions extends ReadOptions {
  /**
   * Reads a file that an `<include>` names. `path` is already joined to the including file's folder, unless the
   * element has a `ros_pkg`: then it is relative to that package.
   */
  readonly include?: (path: string, rosPackage: string | undefined) => FileSource
}

/** A `<BehaviorTree>` element. */
export interface TreeElement {
  readonly id: string
  readonly file: string
  readonly element: XmlElement
}

/** A node's entry in a `<TreeNodesModel>`. */
export interface Model {
  /** The element's name, such as `Action`. */
  readonly kind: string
  readonly ports: ReadonlyMap<string, { readonly type?: string; readonly default?: string }>
}

export const MODEL_KINDS = ['Action', 'Condition', 'Control', 'Decorator', 'SubTree']
const ROOT_ATTRIBUTES = ['BTCPP_format', 'main_tree_to_execute']
const TOP_LEVEL = ['BehaviorTree', 'include', 'TreeNodesModel']
const PORT_ELEMENTS = ['input_port', 'output_port', 'inout_port', 'bidirectional_port']
const MAX_FILES = 1000
const MAX_INCLUDE_DEPTH = 64

/** An error that starts with its file and line. */
export class PlacedError extends MurmuraError {
  constructor(file: string, { line }: XmlElement, problem: string) {
    super(`${file}:${line}: ${problem}`)
  }
}

export function requiredAttribute(file: string, element: XmlElement, name: string): string {
  const value = element.attributes[name]
  if (value) return value
  const written = Object.keys(element.attributes).find(
    (other) => other !== name && other.toLowerCase() === name.toLowerCase(),
  )
  const hint = written ? ` Write "${written}" as "${name}".` : ''
  throw new PlacedError(file, element, `<${element.name}> needs the attribute "${name}".${hint}`)
}

/** The one spelling of a path, so that a file that is reached in two ways is seen to be the same. */
function normalise(path: string): string {
  const parts: string[] = []
  for (const part of path.split(/[\\/]/)) {
    const last = parts.at(-1)
    if (part === '..' && last !== undefined && last !== '..' && last !== '') parts.pop()
    else if (part !== '.' && (part !== '' || parts.length === 0)) parts.push(part)
  }
  return parts.join('/')
}

interface Location {
  readonly path: string
  readonly rosPackage?: string
}

function locate(from: Location, path: string, rosPackage: string | undefined): Location {
  if (rosPackage || /^([\\/]|[a-z]:)/i.test(path)) return { path: normalise(path), rosPackage: rosPackage || undefined }
  return { path: normalise(from.path.replace(/[^\\/]*$/, '') + path), rosPackage: from.rosPackage }
}

function labelOf({ path, rosPackage }: Location): string {
  return rosPackage ? `package://${rosPackage}/${path}` : normalise(path)
}

/** The trees and models of a file and of all that it includes. */
export class Documents {
  readonly file: string
  readonly root: XmlElement
  readonly trees = new Map<string, TreeElement>()
  readonly nodeModels = new Map<string, Model>()
  readonly subtreeModels = new Map<string, Model>()
  readonly warnings = new Set<string>()
  private readonly options: TreeFileOptions
  private readonly loaded = new Set<string>()

  constructor(source: FileSource, options: TreeFileOptions) {
    checkOptions('parseBehaviorTrees', options, ['file', 'include', 'maxBytes', 'maxDepth'])
    this.options = options
    this.file = options.file ?? '<input>'
    this.root = this.load(source, this.file, { path: this.file }, [])
  }

  warn(file: string, { line }: XmlElement, problem: string): void {
    this.warnings.add(`${file}:${line}: ${problem}`)
  }

  private load(source: FileSource, file: string, location: Location, including: readonly string[]): XmlElement {
    const root = readXml(source, { file, maxBytes: this.options.maxBytes, maxDepth: this.options.maxDepth })
    this.loaded.add(labelOf(location))
    this.checkRoot(file, root)
    const modelElements = root.children.filter(({ name }) => name === 'TreeNodesModel')
    if (modelElements.length > 1)
      throw new PlacedError(file, modelElements[1], 'a file has at most one <TreeNodesModel>.')
    for (const element of root.children) {
      if (element.name === 'BehaviorTree') this.addTree(file, element)
      else if (element.name === 'include') this.include(file, element, location, [...including, labelOf(location)])
      else if (element.name === 'TreeNodesModel') for (const model of element.children) this.addModel(file, model)
      else
        throw new PlacedError(
          file,
          element,
          `<root> cannot hold <${element.name}>. ${suggest(element.name, TOP_LEVEL)}`,
        )
    }
    return root
  }

  private checkRoot(file: string, root: XmlElement): void {
    if (root.name !== 'root') {
      throw new PlacedError(file, root, `the top element must be <root BTCPP_format="4">, but is <${root.name}>.`)
    }
    const format = root.attributes.BTCPP_format
    const found = format === undefined ? '<root> has no BTCPP_format' : `BTCPP_format is ${show(format)}`
    if (format?.trim() !== '4') this.warn(file, root, `${found}. The file is read as version 4.`)
    for (const name of Object.keys(root.attributes)) {
      const meant = closest(name, ROOT_ATTRIBUTES)
      if (meant && meant !== name) this.warn(file, root, `"${name}" is ignored. Did you mean "${meant}"?`)
    }
  }

  private addTree(file: string, element: XmlElement): void {
    const unnamed = Object.keys(element.attributes).length === 0
    const id = unnamed ? `BehaviorTree_${this.trees.size}` : requiredAttribute(file, element, 'ID')
    const earlier = this.trees.get(id)
    if (earlier) {
      throw new PlacedError(
        file,
        element,
        `the tree "${id}" is also defined at ${earlier.file}:${earlier.element.line}.`,
      )
    }
    if (element.children.length !== 1) {
      throw new PlacedError(
        file,
        element,
        `the tree "${id}" takes exactly 1 child, but has ${element.children.length}.`,
      )
    }
    this.trees.set(id, { id, file, element })
  }

  private addModel(file: string, element: XmlElement): void {
    const kind = element.name
    if (!MODEL_KINDS.includes(kind)) {
      throw new PlacedError(file, element, `<TreeNodesModel> cannot hold <${kind}>. ${suggest(kind, MODEL_KINDS)}`)
    }
    const declared = element.children.filter(({ name }) => PORT_ELEMENTS.includes(name))
    const ports = new Map(declared.map((port) => [requiredAttribute(file, port, 'name'), port.attributes]))
    const models = kind === 'SubTree' ? this.subtreeModels : this.nodeModels
    models.set(requiredAttribute(file, element, 'ID'), { kind, ports })
  }

  private include(file: string, element: XmlElement, from: Location, including: readonly string[]): void {
    const location = locate(from, requiredAttribute(file, element, 'path'), element.attributes.ros_pkg)
    const label = labelOf(location)
    const refuse = (problem: string): PlacedError =>
      new PlacedError(file, element, `cannot include ${label}: ${problem}`)
    if (including.includes(label)) throw refuse(`the files include each other: ${[...including, label].join(' > ')}.`)
    if (this.loaded.has(label)) return
    if (this.loaded.size >= MAX_FILES || including.length >= MAX_INCLUDE_DEPTH) {
      throw refuse(`a project has at most ${MAX_FILES} files, included at most ${MAX_INCLUDE_DEPTH} deep.`)
    }
    if (this.options.include === undefined) throw refuse('pass an "include" function that reads it.')
    let source: FileSource
    try {
      source = this.options.include(location.path, location.rosPackage)
    } catch (error) {
      throw refuse(messageOf(error))
    }
    this.load(source, label, location, including)
  }
}
