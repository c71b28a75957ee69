import { component, createWorld, f32, f64 } from '@murmura/ecs-core'
import { compiledSystem } from '../../src/index.ts'

export const functionOf = (text: string): any => new Function(`return ${text}`)()

export const ARITIES = {
  ...{ sin: 1, cos: 1, tan: 1, sinDegrees: 1, cosDegrees: 1, asin: 1, acos: 1, atan: 1, atan2: 2 },
  ...{ exp: 1, log: 1, pow: 2, hypot: 2, asinh: 1 },
}

const Singles = component('Singles', { a: f32(), b: f32(), c: f32(), out: f64() })
const Doubles = component('Doubles', { a: f64(), b: f64(), c: f64(), out: f64() })

/** A compiled expression in `a`, `b` and `c`, as a function of rows of those. */
export async function probe(expression: string, width: 32 | 64, count = 1) {
  const Inputs = (width === 32 ? Singles : Doubles) as typeof Doubles
  const step = functionOf(`({ s }, { math }) => { const { a, b, c } = s; s.out = ${expression} }`)
  const world = await createWorld({
    capacity: count,
    systems: [compiledSystem('probe', { stores: { s: Inputs } }, step)],
  })
  const ids = world.spawnMany(count, Inputs)
  const { a, b, c, out } = world.store(Inputs)
  return (rows: number[][]) => {
    for (const [index, row] of rows.entries()) [a[ids[index]], b[ids[index]], c[ids[index]]] = row
    world.step()
    return rows.map((_, index) => out[ids[index]])
  }
}

/** The functions of `math` as compiled for singles. math.test.ts checks how close they are. */
export async function compiledMath32() {
  const probes = new Map()
  for (const [name, arity] of Object.entries(ARITIES))
    probes.set(name, await probe(`math.${name}(${arity === 1 ? 'a' : 'a, b'})`, 32))
  return (name: string, args: number[]): number => probes.get(name)([args])[0]
}
