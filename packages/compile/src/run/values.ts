import type { Tick } from '@murmura/ecs-core'
import { type ArrayType, MurmuraError, type NumberArray, show } from '@murmura/ecs-core/base'
import { ARRAY_TYPES, type Kit } from '@murmura/ecs-core/kit'
import { ELEMENT_BYTES, type Element } from '../ir/nodes.ts'
import type { GivenValues, Table } from '../options.ts'
import { MAX_TABLE, type ValueTypes } from '../system/inputs.ts'
import { FIXED_PARAMETERS } from '../system/origins.ts'
import type { Plan } from '../system/plan.ts'

const ELEMENTS = /* @__PURE__ */ Object.keys(ELEMENT_BYTES) as Element[]
const NO_VALUES: GivenValues = {}

function typeOf(name: string, value: unknown): ValueTypes[number][1] {
  if (typeof value === 'number') return 'number'
  if (typeof value === 'boolean') return 'boolean'
  const element =
    value instanceof Uint8ClampedArray ? 'u8' : ELEMENTS.find((each) => value instanceof ARRAY_TYPES[each])
  if (element === undefined) {
    const fix = Array.isArray(value) ? ' Make one with Float32Array.from(…), once.' : ''
    throw new MurmuraError(`values.${name} must be a number, a boolean or a typed array, but is ${show(value)}.${fix}`)
  }
  if ((value as Table).length <= MAX_TABLE) return element
  throw new MurmuraError(`values.${name} has more than ${MAX_TABLE} items. Use a smaller table.`)
}

/** Asks for a system's `values`. */
export function askValues({ values }: Plan, { world }: Kit): GivenValues {
  const given = values === undefined ? NO_VALUES : values(world)
  if (typeof given === 'object' && given !== null && !Array.isArray(given) && !(given instanceof Promise)) return given
  throw new MurmuraError(`"values" must give an object of names, as in () => ({ speed: 2 }), but gave ${show(given)}.`)
}

export function typesOf(given: GivenValues): ValueTypes {
  return Object.entries(given).map(([name, value]) => [name, typeOf(name, value)])
}

/** Room for a run's numbers and tables, for as long as `values` gives the same kinds of thing. */
export class Arguments {
  readonly types: ValueTypes
  readonly numbers: Float64Array
  private readonly tables = new Map<string, NumberArray>()
  private readonly wanted = new Set<string>()
  private readonly kit: Kit
  private readonly stream: string

  constructor(kit: Kit, { name: system }: Plan, given: GivenValues) {
    this.kit = kit
    this.stream = system
    this.types = typesOf(given)
    this.numbers = kit.memory.allocate(
      Float64Array,
      FIXED_PARAMETERS.length + this.types.length,
      `the values of ${system}`,
    )
    for (const [name, type] of this.types) {
      if (type === 'number' || type === 'boolean') continue
      // With room to grow, since a new address needs new code.
      const room = 2 * (given[name] as Table).length + 16
      this.tables.set(name, kit.memory.allocate(ARRAY_TYPES[type] as ArrayType, room, `values.${name} of ${system}`))
    }
  }

  fits(given: GivenValues): boolean {
    let index = 0
    for (const name in given) {
      const [known, type] = this.types[index++] ?? []
      if (name !== known || typeOf(name, given[name]) !== type) return false
      if ((given[name] as Table).length > (this.tables.get(name)?.length ?? 0)) return false
    }
    return index === this.types.length
  }

  /** The world's copy of a table, which is from now on made before each run. */
  tableOf(name: string): NumberArray {
    this.wanted.add(name)
    return this.tables.get(name) as NumberArray
  }

  write({ dt, tick, time }: Tick, given: GivenValues): void {
    const { numbers, kit, types } = this
    numbers[0] = dt
    numbers[1] = tick
    numbers[2] = time
    numbers[3] = kit.rows
    numbers[4] = kit.tickKey(this.stream)
    numbers[5] = kit.drawKey(this.stream)
    for (let index = 0; index < types.length; index++) {
      const name = types[index][0]
      const value = given[name]
      numbers[FIXED_PARAMETERS.length + index] = typeof value === 'object' ? value.length : Number(value)
      if (typeof value === 'object' && this.wanted.has(name)) this.tables.get(name)?.set(value)
    }
  }
}
