import { array, type Entity, f64, type Schema, string, type World } from '@murmura/ecs-core'
import { Values } from './store.ts'
import { type Dictionary, isContainer, isObject, isVector, owned, type SocketValue } from './value.ts'

/** One value of any type that a cell remembers for each owner. */
export interface Slot {
  /** `undefined` is NO_VALUE: nothing has been stored yet. */
  get(owner: Entity): SocketValue | undefined
  set(owner: Entity, value: SocketValue): void
}

const [NO_VALUE, NULL, BOOLEAN, NUMBER, TEXT, VECTOR, OBJECT, CONTAINER] = [0, 1, 2, 3, 4, 5, 6, 7]
/** A tag and up to three numbers. */
const WIDTH = 4

/** The fields of a graph's component that hold one slot. */
export function slotFields(name: string): Schema {
  return { [name]: array(f64(), WIDTH), [`${name}.text`]: string() }
}

/** A slot in columns. Only lists and dictionaries are kept beside them, in the world's value store. */
export class ColumnSlot implements Slot {
  private readonly world: World
  private readonly numbers: Float64Array
  private readonly texts: Uint32Array
  private readonly containers: Dictionary

  constructor(world: World, graph: string, columns: Readonly<Record<string, unknown>>, name: string) {
    this.world = world
    this.numbers = columns[name] as Float64Array
    this.texts = columns[`${name}.text`] as Uint32Array
    this.containers = world.use(Values).table(`memory ${JSON.stringify([graph, name])}`)
  }

  get(owner: Entity): SocketValue | undefined {
    const { numbers } = this
    const at = owner * WIDTH
    switch (numbers[at]) {
      case NO_VALUE:
        return undefined
      case BOOLEAN:
        return numbers[at + 1] === 1
      case NUMBER:
        return numbers[at + 1]
      case TEXT:
        return this.world.text(this.texts[owner])
      case VECTOR:
        return { x: numbers[at + 1], y: numbers[at + 2], z: numbers[at + 3] }
      case OBJECT:
        return { ref: numbers[at + 1] }
      case CONTAINER:
        return this.containers.get(String(owner)) ?? null
      default:
        return null
    }
  }

  set(owner: Entity, value: SocketValue): void {
    this.release(owner)
    this.texts[owner] = typeof value === 'string' ? this.world.intern(value) : 0
    if (typeof value === 'number') this.put(owner, NUMBER, value, 0, 0)
    else if (typeof value === 'boolean') this.put(owner, BOOLEAN, value ? 1 : 0, 0, 0)
    else if (isVector(value)) this.put(owner, VECTOR, value.x, value.y, value.z)
    else if (isObject(value)) this.put(owner, OBJECT, value.ref, 0, 0)
    else this.put(owner, value === null ? NULL : isContainer(value) ? CONTAINER : TEXT, 0, 0, 0)
    if (isContainer(value)) this.containers.set(String(owner), owned(value))
  }

  /** Lets go of the owner's list or dictionary. */
  release(owner: Entity): void {
    if (this.numbers[owner * WIDTH] === CONTAINER) this.containers.delete(String(owner))
  }

  private put(owner: Entity, tag: number, first: number, second: number, third: number): void {
    const at = owner * WIDTH
    this.numbers[at] = tag
    this.numbers[at + 1] = first
    this.numbers[at + 2] = second
    this.numbers[at + 3] = third
  }
}
