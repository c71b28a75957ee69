import { MurmuraError } from '@murmura/ecs-core'
import { type Container, isContainer, isObject, isRef, isVector, type SocketValue } from './value.ts'

// Values are written as JSON with each container listed once, so that sharing and cycles come back as they were.
// Numbers are written as text, since JSON has no NaN, infinity or negative zero.

const numberText = (value: number): string => (Object.is(value, -0) ? '-0' : String(value))

/** A value, and all that it holds, as text. Equal structures give equal text. */
export function encode(root: SocketValue): string {
  const indices = new Map<Container, number>()
  const item = (value: SocketValue): unknown => {
    if (typeof value === 'number') return ['number', numberText(value)]
    if (isVector(value)) return ['vector', numberText(value.x), numberText(value.y), numberText(value.z)]
    if (isObject(value)) return ['object', value.ref]
    if (!isContainer(value)) return value
    if (!indices.has(value)) indices.set(value, indices.size)
    return ['container', indices.get(value)]
  }
  const rows: unknown[] = [item(root)]
  // A Map's iterator also visits what is added on the way.
  for (const container of indices.keys()) {
    const items = Array.from(container.values(), item)
    rows.push(Array.isArray(container) ? { items } : { keys: [...container.keys()], items })
  }
  return JSON.stringify(rows)
}

function read(text: string): SocketValue {
  const [root, ...rows] = JSON.parse(text) as [unknown, ...{ keys?: string[]; items: unknown[] }[]]
  const containers = rows.map(({ keys }): Container => (keys === undefined ? [] : new Map()))
  const item = (written: unknown): SocketValue => {
    if (written === null || typeof written === 'boolean' || typeof written === 'string') return written
    const [tag, first, second, third] = written as [string, number, string, string]
    if (tag === 'number') return Number(first)
    if (tag === 'vector') return { x: Number(first), y: Number(second), z: Number(third) }
    if (tag === 'object' && isRef(first)) return { ref: first }
    if (tag === 'container' && isContainer(containers[first])) return containers[first]
    throw new TypeError('unknown item')
  }
  for (const [index, container] of containers.entries()) {
    for (const [at, written] of rows[index].items.entries()) {
      if (Array.isArray(container)) container.push(item(written))
      else container.set(String(rows[index].keys?.[at]), item(written))
    }
  }
  return item(root)
}

/** Reads `encode`'s text of a dictionary of dictionaries. `what` names it in the error. */
export function decodeTables(what: string, text: string): Map<string, Map<string, SocketValue>> {
  try {
    const root = read(text)
    if (root instanceof Map && [...root.values()].every((table) => table instanceof Map)) {
      return root as Map<string, Map<string, SocketValue>>
    }
  } catch {
    // Every fault is reported alike, below.
  }
  throw new MurmuraError(`${what} are damaged, or were not written by Murmura.`)
}
