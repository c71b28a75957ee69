import { show, suggest } from '@murmura/ecs-core/base'
import type { BasicPath } from './basic-path.ts'
import { BezierPath } from './bezier.ts'
import { CirclePath } from './circle.ts'
import { CustomPath, type PathTypeOptions } from './custom.ts'
import { DEEPEST_NESTING, HolderPath, MOST_PATHS } from './holders.ts'
import { LinearPath } from './linear.ts'
import { isList } from './matrix.ts'
import { ParamReader, type Place } from './param-reader.ts'
import { Path } from './path.ts'
import { VelaccelPath } from './velaccel.ts'

/** What is left of the limits while one tree is read. A cycle or a bomb runs into them early. */
interface Budget {
  paths: number
  depth: number
}

/** `place` is that of the whole `{ type, param }`. */
type ReadType = (param: unknown, place: Place, budget: Budget) => Path

/** Makes a basic path from the values of a reader, and checks what is left over. */
export function finished(param: ParamReader, make: (param: ParamReader) => BasicPath): BasicPath {
  const path = make(param)
  param.finish()
  if (Number.isNaN(path.endTime)) param.place.fail('has values too large to find its end with.')
  return path
}

function basicType(make: (param: ParamReader) => BasicPath): ReadType {
  return (param, place) => finished(new ParamReader(param, place.inside('param'), false), make)
}

function isIntegerLike(key: string): boolean {
  return /^(0|[1-9]\d*)$/.test(key) && Number(key) < 0xffff_ffff
}

function childEntries(param: unknown, place: Place, ordered: boolean): [string | number, unknown][] {
  if (Array.isArray(param)) return [...param.entries()]
  if (param instanceof Map) return Array.from(param, ([key, child]) => [String(key), child])
  if (typeof param !== 'object' || param === null) place.fail(`must be a list of paths, but got ${show(param)}.`)
  const entries = Object.entries(param)
  const numbered = entries.filter(([key]) => isIntegerLike(key)).length
  if (ordered && numbered > 0 && numbered < entries.length) {
    place.fail('mixes numbered and named children, whose written order JavaScript forgets. Use an array of children.')
  }
  return entries
}

function holderType(type: HolderPath['type']): ReadType {
  return (param, place, budget) => {
    const inside = place.inside('param')
    const entries = childEntries(param, inside, type === 'sequence_holder')
    const children = entries.map(([key, child]) => readWithin(child, inside.inside(key), budget))
    return new HolderPath(type, children, place)
  }
}

const types = new Map<string, ReadType>([
  ['linear', basicType((param) => new LinearPath(param))],
  ['circle', basicType((param) => new CirclePath(param))],
  ['velaccel', basicType((param) => new VelaccelPath(param))],
  ['bezier', basicType((param) => new BezierPath(param))],
  ['sequence_holder', holderType('sequence_holder')],
  ['blend_holder', holderType('blend_holder')],
])

export function registerType<Param extends object>(type: string, options: PathTypeOptions<Param>): void {
  types.set(type, (value: unknown, place: Place, budget: Budget): Path => {
    const inside: Place = place.inside('param')
    if (typeof value !== 'object' || value === null) inside.fail(`must be an object, but got ${show(value)}.`)
    const param = value as Param
    const problem = options.validate?.(param)
    if (problem) inside.fail(`is not valid for the type ${show(type)}: ${problem}`)
    const children: Path[] = []
    const motion = options.create(param, (child) => {
      const key = Object.entries(param).find(([, each]) => each === child)?.[0] ?? children.length
      children.push(readWithin(child, inside.inside(key), budget))
      return children[children.length - 1]
    })
    return new CustomPath({ type, param }, motion, children, place)
  })
}

function readTypeName(value: unknown, place: Place): ReadType {
  if (typeof value !== 'string') place.fail(`must be the name of a path type, but got ${show(value)}.`)
  return types.get(value) ?? place.fail(`names the unknown path type ${show(value)}. ${suggest(value, types.keys())}`)
}

function readTransform(value: unknown, place: Place): number[] {
  if (!isList(value) || (value.length !== 4 && value.length !== 6)) {
    place.fail(`must be four numbers such as [1, 0, 0, 1], but got ${show(value)}.`)
  }
  return Array.from(value, (entry, index) => place.inside(index).number(entry))
}

function readWithin(value: unknown, place: Place, budget: Budget): Path {
  if (value instanceof Path) return value
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    place.fail(`must be an object with a "type" and a "param", but got ${show(value)}.`)
  }
  if ('with' in value && typeof value.with === 'function') {
    place.fail("is a tree's node, not a path. Join nodes with murmura/behavior-tree.")
  }
  if (--budget.paths < 0) place.fail(`is beyond the limit of ${MOST_PATHS} paths in one trajectory.`)
  if (budget.depth-- < 0) place.fail(`is inside more than ${DEEPEST_NESTING} holders, which is the limit.`)
  const data = new ParamReader(value, place, false)
  const readType = data.read('type', readTypeName)
  const path = data.read('param', (param) => readType(param, place, budget))
  const transform = data.read('transform', readTransform, [])
  data.finish()
  budget.depth++
  return transform.length > 0 ? path.transformed(transform) : path
}

/** Checks a whole tree of `{ type, param }` data and makes its path. A path is returned as it is. */
export function readPath(value: unknown, place: Place): Path {
  return value instanceof Path ? value : readWithin(value, place, { paths: MOST_PATHS, depth: DEEPEST_NESTING })
}
