// Adds emitted functions to the module of the support kernel, so that they can call its functions.
import type { KernelSource } from '@murmura/ecs-core/kit'
import support, { type Exports } from '../generated/support.generated.ts'
import { type Code, flatten, sized, unsigned, ValueType } from './wasm.ts'

const Section = { types: 1, functions: 3, exports: 7, code: 10 } as const
const HEADER_BYTES = 8
const FUNCTION = 0
/** `(start, end, table, worker) => void` */
const JOB_TYPE: Code = [0x60, 4, ValueType.i32, ValueType.i32, ValueType.i32, ValueType.i32, 0]

interface Parsed {
  readonly header: readonly number[]
  /** Each is a count and that many entries. */
  readonly sections: ReadonlyMap<number, { readonly count: number; readonly entries: readonly number[] }>
  readonly indices: ReadonlyMap<string, number>
}

class Reader {
  at = 0
  readonly bytes: readonly number[]

  constructor(bytes: readonly number[]) {
    this.bytes = bytes
  }

  number(): number {
    const byte = this.bytes[this.at++]
    return byte < 128 ? byte : (byte & 127) + 128 * this.number()
  }

  take(length: number): number[] {
    this.at += length
    return this.bytes.slice(this.at - length, this.at)
  }
}

function parse(): Parsed {
  const module = new Reader(Array.from(atob(support.base64), (character) => character.charCodeAt(0)))
  const header = module.take(HEADER_BYTES)
  const sections = new Map<number, { count: number; entries: number[] }>()
  while (module.at < module.bytes.length) {
    const id = module.number()
    const section = new Reader(module.take(module.number()))
    sections.set(id, { count: section.number(), entries: section.bytes.slice(section.at) })
  }
  const indices = new Map<string, number>()
  for (const exports = new Reader(sections.get(Section.exports)?.entries ?? []); exports.at < exports.bytes.length; ) {
    const name = String.fromCharCode(...exports.take(exports.number()))
    exports.number()
    indices.set(name, exports.number())
  }
  return { header, sections, indices }
}

let parsed: Parsed | undefined

/** The index by which emitted code calls a function of the support kernel. */
export function indexOf(name: keyof Exports): number {
  parsed ??= parse()
  return parsed.indices.get(name) as number
}

/** A kernel with one more job, `run`. `body` is its locals and code. */
export function link(name: string, body: Code): KernelSource<{ run: unknown }> {
  parsed ??= parse()
  const { header, sections } = parsed
  const countOf = (id: number): number => sections.get(id)?.count ?? 0
  const additions: Readonly<Record<number, Code | undefined>> = {
    [Section.types]: JOB_TYPE,
    [Section.functions]: unsigned(countOf(Section.types)),
    [Section.exports]: [
      sized(Array.from('run', (each) => each.charCodeAt(0))),
      FUNCTION,
      unsigned(countOf(Section.functions)),
    ],
    [Section.code]: sized(body),
  }
  const grown = [...sections].map(([id, { count, entries }]) => {
    const addition = additions[id]
    return [id, sized(addition === undefined ? [unsigned(count), entries] : [unsigned(count + 1), entries, addition])]
  })
  const bytes = flatten([header, grown])
  let text = ''
  for (let at = 0; at < bytes.length; at += 4096) text += String.fromCharCode(...bytes.slice(at, at + 4096))
  return { name, base64: btoa(text) }
}
