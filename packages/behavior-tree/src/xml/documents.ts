import { closest, MurmuraError, messageOf, show, suggest } from '@murmura/ecs-core/base'
import { type FileSource, type ReadOptions, readXml, type XmlElement } from '@murmura/formats/files'
import { signsOf, type Version } from './versions.ts'

/** Options of `parseBehaviorTrees`. */
export interface TreeFileOptions extends ReadOptions {
  /**
   * Reads a file that an `<include>` names. `path` is already joined to the including file's folder, unless the
   * element has a `ros_pkg`: then it is relative to that package.
   */
  readonly include?: (path: string, rosPackage: string | undefined) => FileSource
  /** The version of BehaviorTree.CPP for files that have no `BTCPP_format`. Default: what the names in each suggest. */
  readonly version?: 3 | 4
}

export type ReaderOptions = TreeFileOptions & Pick<Required<TreeFileOptions>, 'include'>

/** One file, as its elements need to know it. */
export interface Source {
  readonly file: string
  /** Undefined if nothing tells. */
  readonly version: Version | undefined
  readonly documents: Documents
}

/** A `<BehaviorTree>` element. */
export interface TreeElement {
  readonly id: string
  readonly source: Source
  readonly element: XmlElement
}

/** A node's entry in a `<TreeNodesModel>`. */
export interface Model {
  /** The element's name, such as `Action`. */
  readonly kind: string
  readonly ports: ReadonlyMap<string, { readonly type?: string; readonly default?: string; readonly output: boolean }>
}

export const MODEL_KINDS = ['Action', 'Condition', 'Control', 'Decorator', 'SubTree', 'SubTreePlus']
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
export function normalise(path: string): string {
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

/** The same for a tree however its file was reached. */
export function identityOf(tree: TreeElement): string {
  return `${placeOf(tree)} ${tree.id}`
}

export function folderOf(file: string): string {
  return normalise(file).replace(/[^/]*$/, '')
}

function labelOf({ path, rosPackage }: Location): string {
  return rosPackage ? `package://${rosPackage}/${path}` : normalise(path)
}

export function placeOf({ source, element }: TreeElement): string {
  return `${normalise(source.file)}:${element.line}`
}

/** The trees and models of a file and of all that it includes. */
export class Documents {
  readonly file: string
  readonly root: XmlElement
  readonly trees = new Map<string, TreeElement>()
  readonly nodeModels = new Map<string, Model>()
  readonly subtreeModels = new Map<string, Model>()
  readonly warnings = new Set<string>()
  private readonly options: ReaderOptions
  private readonly loaded = new Set<string>()

  constructor(source: FileSource, file: string, options: ReaderOptions) {
    this.options = options
    this.file = file
    this.root = this.load(source, this.file, { path: this.file }, [])
  }

  warn(file: string, { line }: XmlElement, problem: string): void {
    this.warnings.add(`${file}:${line}: ${problem}`)
  }

  private load(
    contents: FileSource,
    file: string,
    location: Location,
    including: readonly string[],
    inherited?: Version,
  ): XmlElement {
    const { maxBytes, maxDepth } = this.options
    const root = readXml(contents, { file, maxBytes, maxDepth, rawOperators: true })
    this.loaded.add(labelOf(location))
    this.checkRoot(file, root)
    const source = { file, version: this.versionOf(file, root, inherited), documents: this }
    for (const element of root.children) {
      if (element.name === 'BehaviorTree') this.addTree(source, element)
      else if (element.name === 'include') this.include(source, element, location, [...including, labelOf(location)])
      else if (element.name === 'TreeNodesModel') for (const model of element.children) this.addModel(file, model)
      else {
        const problem = `<root> cannot hold <${element.name}>. ${suggest(element.name, TOP_LEVEL)}`
        // BehaviorTree.CPP passes over what it does not know, but a tree must not go missing that way.
        const holdsNothingElse = !root.children.some(({ name }) => TOP_LEVEL.includes(name))
        if (holdsNothingElse || closest(element.name, ['BehaviorTree', 'include']))
          throw new PlacedError(file, element, problem)
        this.warn(file, element, `${problem} It is ignored.`)
      }
    }
    return root
  }

  private checkRoot(file: string, root: XmlElement): void {
    if (root.name !== 'root') {
      throw new PlacedError(file, root, `the top element must be <root BTCPP_format="4">, but is <${root.name}>.`)
    }
    const [, second] = root.children.filter(({ name }) => name === 'TreeNodesModel')
    if (second) throw new PlacedError(file, second, 'a file has at most one <TreeNodesModel>.')
    for (const name of Object.keys(root.attributes)) {
      const meant = closest(name, ROOT_ATTRIBUTES)
      if (meant && meant !== name) this.warn(file, root, `"${name}" is ignored. Did you mean "${meant}"?`)
    }
  }

  private versionOf(file: string, root: XmlElement, inherited: Version | undefined): Version | undefined {
    const format = root.attributes.BTCPP_format
    const stated = Number.parseInt(format, 10)
    if (stated === 3 || stated === 4) return stated
    if (this.options.version !== undefined) return this.options.version
    const { 3: old, 4: modern } = signsOf(root)
    const version = old && modern ? undefined : old ? 3 : modern ? 4 : inherited
    const found = format === undefined ? '<root> has no BTCPP_format' : `BTCPP_format is ${show(format)}`
    const reason = version === 3 && old ? `, since it has "${old}"` : ''
    this.warn(file, root, `${found}. The file is read as version ${version ?? 4}${reason}.`)
    return version
  }

  private addTree(source: Source, element: XmlElement): void {
    const refuse = (problem: string): PlacedError =>
      new PlacedError(source.file, element, `the tree "${id}" ${problem}.`)
    const named = Object.keys(element.attributes).some((name) => name.toUpperCase() === 'ID')
    const id = named ? requiredAttribute(source.file, element, 'ID') : `BehaviorTree_${this.trees.size}`
    const earlier = this.trees.get(id)
    if (earlier) throw refuse(`is also defined at ${placeOf(earlier)}`)
    if (element.children.length !== 1) throw refuse(`takes exactly 1 child, but has ${element.children.length}`)
    this.trees.set(id, { id, source, element })
  }

  /** A model is for editors, so nothing in it stops a file from loading. */
  private addModel(file: string, element: XmlElement): void {
    const { name: kind, attributes } = element
    if (!MODEL_KINDS.includes(kind) || !attributes.ID) {
      this.warn(file, element, `<${kind}> is ignored: a model needs an "ID", and is one of ${MODEL_KINDS.join(', ')}.`)
      return
    }
    const declared = element.children.filter((port) => PORT_ELEMENTS.includes(port.name) && port.attributes.name)
    const ports = declared.map(
      (port) => [port.attributes.name, { ...port.attributes, output: port.name === 'output_port' }] as const,
    )
    const models = kind.startsWith('SubTree') ? this.subtreeModels : this.nodeModels
    models.set(attributes.ID, { kind, ports: new Map(ports.filter(([name]) => !name.startsWith('_'))) })
  }

  private include({ file, version }: Source, element: XmlElement, from: Location, including: readonly string[]): void {
    const location = locate(from, requiredAttribute(file, element, 'path'), element.attributes.ros_pkg)
    const label = labelOf(location)
    const refuse = (problem: string): PlacedError =>
      new PlacedError(file, element, `cannot include ${label}: ${problem}`)
    if (including.includes(label)) throw refuse(`the files include each other: ${[...including, label].join(' > ')}.`)
    if (this.loaded.has(label)) return
    if (this.loaded.size >= MAX_FILES || including.length >= MAX_INCLUDE_DEPTH) {
      throw refuse(`a project has at most ${MAX_FILES} files, included at most ${MAX_INCLUDE_DEPTH} deep.`)
    }
    let source: FileSource
    try {
      source = this.options.include(location.path, location.rosPackage)
    } catch (error) {
      throw refuse(messageOf(error))
    }
    this.load(source, label, location, including, version)
  }
}
