import { type Entity, Position, type World } from '@murmura/ecs-core'
import { type Kit, kitOf, type Members, Tracers } from '@murmura/ecs-core/kit'
import type { Link } from '../authoring/sockets.ts'
import { OWNER, type Source } from '../authoring/spec.ts'
import { ColumnSlot } from '../values/slot.ts'
import { isObject, type SocketType, type SocketValue, typeOf } from '../values/value.ts'
import { BLOCK_SIZE, makeWire, NULL, ObjectWire, READY, type VectorWire, type Wire } from '../values/wires.ts'
import { Names } from './names.ts'

/** Fills some lanes of an input that is not simply another node's output. */
export type Feed = (start: number, end: number) => void

/** The owners that one graph is evaluating, and the wires between its cells. */
export class Block {
  readonly world: World
  readonly table: Members
  readonly owners: ObjectWire
  readonly slots: ColumnSlot[] = []
  /** By `node.output`. */
  readonly wires = new Map<string, Wire>()
  readonly tracers = new Tracers()
  count = 0
  /** Of the loop that is running. */
  round = 0
  /** The rounds of all loops so far, for the lane that is in one. */
  laps = 0
  private readonly kit: Kit
  private readonly names: Names
  private population = 0
  private lastSpawn = 0

  constructor(world: World, table: Members) {
    this.world = world
    this.table = table
    this.kit = kitOf(world)
    this.names = new Names(world)
    this.owners = new ObjectWire(world)
    this.owners.reset(BLOCK_SIZE, READY)
    this.wires.set(`${OWNER}.${OWNER}`, this.owners)
  }

  /** Notes that every owner is alive. */
  begin(): void {
    this.population = this.kit.world.entityCount
    this.lastSpawn = this.kit.entities.lastGeneration
    this.owners.setAt.fill(this.lastSpawn, 0, this.count)
    this.laps = 0
    this.names.forget()
  }

  /** Whether the owner of a lane is still there, with the graph. */
  holds(lane: number): boolean {
    const owner = this.owners.values[lane]
    return this.table.has(owner) && !this.kit.entities.bornSince(owner, this.lastSpawn)
  }

  /** Whether an owner may have gone since `begin`. */
  get isDisturbed(): boolean {
    const { lastGeneration } = this.kit.entities
    const count = this.world.entityCount
    return count !== this.population || lastGeneration !== this.lastSpawn
  }

  slot(name: string): ColumnSlot {
    const slot = new ColumnSlot(this.world, this.table.component.name, this.table.columns.store, name)
    this.slots.push(slot)
    return slot
  }

  /** The wire that an input reads, and if its values must be converted, the function that does it. */
  connect(source: Source, type: SocketType): { wire: Wire; feed?: Feed } {
    if ('link' in source) {
      const from = this.wireOf(source.link)
      if (type === 'any' || from.type === type) return { wire: from }
      const wire = makeWire(this.world, type)
      return { wire, feed: this.conversion(from, wire) }
    }
    const { constant } = source
    const wire = makeWire(this.world, type === 'any' ? typeOf(constant) : type)
    wire.reset(BLOCK_SIZE, NULL)
    if (type === 'object' && typeof constant === 'string')
      return { wire, feed: this.lookUp(constant, wire as ObjectWire) }
    for (let lane = 0; lane < BLOCK_SIZE; lane++) wire.write(lane, constant)
    return { wire }
  }

  private wireOf({ node, output }: Link): Wire {
    return this.wires.get(`${node}.${output}`) as Wire
  }

  private lookUp(name: string, wire: ObjectWire): Feed {
    return (start, end) => {
      const found = this.names.find(name)
      for (let lane = start; lane < end; lane++) wire.set(lane, found)
    }
  }

  private conversion(from: Wire, to: Wire): Feed {
    const placed = this.kit.members(Position)
    const { x, y, z } = this.world.store(Position)
    const place = (lane: number, id: Entity | undefined): void => {
      if (id !== undefined && placed.has(id)) (to as VectorWire).setParts(lane, x[id], y[id], z[id])
      else to.write(lane, null)
    }
    const convert = (lane: number, value: SocketValue): void => {
      if (to.type === 'object' && typeof value === 'string') (to as ObjectWire).set(lane, this.names.find(value))
      else if (to.type === 'vector' && isObject(value)) place(lane, this.world.resolve(value.ref))
      else to.write(lane, value)
    }
    const placesObjects = from instanceof ObjectWire && to.type === 'vector'
    to.reset(BLOCK_SIZE, NULL)
    return (start, end) => {
      for (let lane = start; lane < end; lane++) {
        if (from.waits(lane)) to.unset(lane)
        else if (placesObjects) place(lane, from.has(lane) ? from.at(lane) : undefined)
        else convert(lane, from.value(lane))
      }
    }
  }
}
