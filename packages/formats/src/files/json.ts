import { show } from '@murmura/ecs-core/base'
import { findNodeAtLocation, type Node, parseTree, printParseErrorCode, visit } from 'jsonc-parser'
import { jsonProblem } from './json-problems.ts'
import { Places } from './places.ts'
import { decodeText, type FileSource, type ReadOptions, settle } from './text.ts'

/** The keys and array indices that lead from the root to a value. */
export type JsonPath = readonly (string | number)[]

/** A JSON file that has been read. A path that leads nowhere is placed at the last part of it that exists. */
export interface JsonDocument {
  /** Plain objects and arrays, as from `JSON.parse`. */
  readonly value: unknown
  /** The line of a value, or of its key if it has one. */
  lineOf(path: JsonPath): number
  /** The same place as `file:line:column`, to start an error message with. */
  placeOf(path: JsonPath): string
}

interface OpenContainer {
  readonly value: unknown[] | object
  /** The offset of each key so far, in written order. */
  readonly keys?: Map<string, number>
}

const SYNTAX = { allowTrailingComma: true }
const reorderedKeys = /* @__PURE__ */ new WeakMap<object, string[]>()

/** `Object.keys`, but in written order for an object from `readJson`. JavaScript itself moves keys such as "2" first. */
export function writtenKeys(object: object): string[] {
  return reorderedKeys.get(object)?.slice() ?? Object.keys(object)
}

function buildValue(text: string, places: Places, maxDepth: number): unknown {
  const top: unknown[] = []
  const open: OpenContainer[] = [{ value: top }]
  let key = ''

  function put(value: unknown): void {
    const parent = open[open.length - 1].value
    if (Array.isArray(parent)) parent.push(value)
    // Assigning to "__proto__" would replace the prototype.
    else Object.defineProperty(parent, key, { value, enumerable: true, writable: true, configurable: true })
  }

  function begin(offset: number, container: OpenContainer): void {
    if (open.length > maxDepth) throw places.error(offset, `values are nested more than ${maxDepth} deep.`)
    put(container.value)
    open.push(container)
  }

  function end(): void {
    const { value, keys } = open.pop() as OpenContainer
    const written = [...(keys?.keys() ?? [])]
    if (written.some((name) => /^\d/.test(name))) reorderedKeys.set(value, written)
  }

  function takeKey(name: string, offset: number): void {
    const { keys } = open[open.length - 1]
    const earlier = keys?.get(name)
    if (earlier !== undefined) {
      throw places.error(offset, `the key ${show(name)} is already on line ${places.lineAt(earlier)}. Keep only one.`)
    }
    keys?.set(name, offset)
    key = name
  }

  function takeLiteral(value: unknown, offset: number): void {
    if (value === Infinity || value === -Infinity) throw places.error(offset, 'this number is too large.')
    put(value)
  }

  visit(
    text,
    {
      onObjectBegin: (offset) => begin(offset, { value: {}, keys: new Map() }),
      onArrayBegin: (offset) => begin(offset, { value: [] }),
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty: takeKey,
      onLiteralValue: takeLiteral,
      onError: (code, offset, length) => {
        throw places.error(offset, jsonProblem(printParseErrorCode(code), text.slice(offset, offset + length)))
      },
    },
    SYNTAX,
  )
  return top[0]
}

function offsetOf(root: Node, path: JsonPath): number {
  let node = root
  for (const step of path) {
    const child = findNodeAtLocation(node, [node.type === 'array' ? Number(step) : String(step)])
    if (child === undefined) break
    node = child
  }
  return node.parent?.type === 'property' ? node.parent.offset : node.offset
}

/** Reads JSON, which may have comments and trailing commas. A key given twice is an error. */
export function readJson(source: FileSource, options: ReadOptions = {}): JsonDocument {
  const { file, maxDepth } = settle(options)
  const text = decodeText(source, options)
  const places = new Places(file, text)
  let tree: Node | undefined

  function locate(path: JsonPath): number {
    tree ??= parseTree(text, [], SYNTAX) as Node
    return offsetOf(tree, path)
  }

  return {
    value: buildValue(text, places, maxDepth),
    lineOf: (path) => places.lineAt(locate(path)),
    placeOf: (path) => places.describe(locate(path)),
  }
}
