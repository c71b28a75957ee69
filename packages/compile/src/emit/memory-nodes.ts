// The code for the nodes that read or write memory.
import { SEARCH_CENTRES, SEARCH_COUNTS, SEARCH_IDS, SEARCH_LISTS } from '../generated/support.generated.ts'
import { type Buffer, ELEMENT_BYTES, type Node, Spread } from '../ir/nodes.ts'
import { itemAt, loadEach, loadOne, loadRun, storeLane, storeRun } from './items.ts'
import { Frame, type Layout, LOG_HEADER } from './layout.ts'
import { indexOf } from './link.ts'
import { constantOf, LANES, maskFor, OPCODES } from './operations.ts'
import { halvesOf, Local, ownPart, type Registers } from './registers.ts'
import {
  type Address,
  access,
  type Code,
  call,
  get,
  int,
  lane,
  loadInt,
  RETURN,
  SIMD,
  scalar,
  set,
  simd,
  storeInt,
  vector,
  when,
} from './wasm.ts'

const halvesIn = ({ element }: Buffer): number[] => (element === 'f64' ? [0, 1] : [0])

export class MemoryNodes {
  private readonly layout: Layout
  private readonly registers: Registers

  constructor(layout: Layout, registers: Registers) {
    this.layout = layout
    this.registers = registers
  }

  /** The ids of the present four rows. */
  get entities(): Code {
    const { order, entities } = this.layout
    if (order === 'ids') return this.fromLanes((index) => get(Local.rows + index))
    if (entities !== undefined) return loadRun('i32', itemAt(entities, 'i32', get(Local.row)), 0)
    return simd(SIMD.or, simd(SIMD.splat, get(Local.row)), vector(Int32Array.from(LANES)))
  }

  /** Which of them hold an entity, as a mask. */
  get occupied(): Code {
    const bits = vector(Int32Array.of(1, 2, 4, 8))
    return simd(OPCODES.i32.eq as number, simd(SIMD.and, simd(SIMD.splat, get(Local.bits)), bits), bits)
  }

  own(buffer: Buffer, half: number): Code {
    const { element } = buffer
    const base = this.layout.rowsOf(buffer, 'own')
    if (this.layout.order === 'bits') return loadRun(element, itemAt(base, element, get(Local.row)), half)
    return loadEach(element, (index) => itemAt(base, element, get(Local.rows + index)), half)
  }

  /** Writes back the lanes' own items. */
  stores(nodes: readonly Node[]): Code {
    const { layout } = this
    const { read } = this.registers
    const each = (write: (buffer: Buffer, value: Node, at: (row: number) => Address) => Code): Code =>
      nodes.map(({ buffer, args: [value] }) => {
        const { element } = buffer as Buffer
        return write(buffer as Buffer, value, (row) =>
          itemAt(layout.rowsOf(buffer as Buffer, 'store'), element, get(row)),
        )
      })
    if (layout.order === 'ids') {
      return each((buffer, value, at) => {
        const { element } = buffer
        if (layout.isListed(buffer)) {
          const four = itemAt(layout.addressOf(buffer), element, scalar('shl', get(Local.start), int(2)))
          return halvesIn(buffer).map((half) => storeRun(element, four, half, read(value, half)))
        }
        // Spare lanes repeat the last id. Going backwards, its own lane has the last word.
        return LANES.toReversed().map((index) =>
          storeLane(element, at(Local.rows + index), index, (half) => read(value, half)),
        )
      })
    }
    const all = (blend: boolean): Code =>
      each((buffer, value, at) =>
        halvesIn(buffer).map((half) => {
          const blended = (): Code =>
            simd(SIMD.bitselect, read(value, half), this.own(buffer, half), maskFor(value.type, this.occupied, half))
          return storeRun(buffer.element, at(Local.row), half, blend ? blended() : read(value, half))
        }),
      )
    return when(scalar('eq', scalar('and', get(Local.bits), int(15)), int(15)), all(false), all(true))
  }

  gather({ buffer, args: [index] }: Node, half: number): Code {
    const { element } = buffer as Buffer
    const at = (each: number): Address => this.addressIn(buffer as Buffer, index, each)
    return index.spread === Spread.varying ? loadEach(element, at, half) : loadOne(element, at(0))
  }

  scatter({ buffer, args: [mask, index, value] }: Node): Code {
    const { registers } = this
    const { element } = buffer as Buffer
    return this.inLanes(mask, (each) =>
      storeLane(element, this.addressIn(buffer as Buffer, index, each), each, (half) => registers.read(value, half)),
    )
  }

  /** Makes the searches of a set start afresh. They are kept until then, for a step that loops over it twice. */
  forgetSearches(set: number): Code {
    const { room } = this.layout.searchOf(set)
    return access(SIMD.store, [room.address + SEARCH_COUNTS, ownPart(room)], constantOf('i32', -1))
  }

  search({ detail, args: [mask, entity, ...centre] }: Node): Code {
    const { read } = this.registers
    const { cells, room } = this.layout.searchOf(detail)
    const at = (offset: number): Address => [room.address + offset, ownPart(room)]
    return [
      access(SIMD.store, at(SEARCH_IDS), read(entity)),
      centre.map((each, axis) => access(SIMD.store, at(SEARCH_CENTRES + 16 * axis), read(each))),
      call(
        indexOf('findNeighbours'),
        int(cells),
        scalar('add', int(room.address), ownPart(room)),
        this.registers.bitsOf(mask),
      ),
      access(SIMD.load, at(SEARCH_COUNTS)),
    ]
  }

  /** Neighbours' rows are used lane by lane, so they are loaded that way. */
  neighbour(node: Node): Code {
    const { registers } = this
    const { room, listBytes } = this.layout.searchOf(node.detail)
    const entry = scalar('add', ownPart(room), scalar('shl', registers.laneOf(node.args[0], 0), int(2)))
    const first = registers.split(node)
    return [
      LANES.map((index) => set(first + index, loadInt([room.address + SEARCH_LISTS + index * listBytes, entry]))),
      this.fromLanes((index) => get(first + index)),
    ]
  }

  record({ detail, args: [mask, ...numbers] }: Node): Code {
    const log = this.layout.logOf(detail)
    const count: Address = [log.address, ownPart(log)]
    const start = scalar('add', ownPart(log), scalar('mul', get(Local.spare), int(8 * numbers.length)))
    const write = (index: number): Code =>
      numbers.map((each, place) =>
        storeLane('f64', [log.address + LOG_HEADER + 8 * place, start], index, (half) =>
          this.registers.read(each, half),
        ),
      )
    // A full log counts one more, so that the overflow is seen.
    return this.inLanes(mask, (index) => [
      set(Local.spare, loadInt(count)),
      when(
        scalar('ltU', get(Local.spare), int(log.capacity)),
        [write(index), storeInt(count, scalar('add', get(Local.spare), int(1)))],
        storeInt(count, int(log.capacity + 1)),
      ),
    ])
  }

  /** Ends the job, and leaves word of why. */
  fail(fault: number, mask: Node): Code {
    return [
      storeInt(this.inFrame(Frame.fault), int(fault)),
      storeInt(this.inFrame(Frame.lanes), this.registers.bitsOf(mask)),
      access(SIMD.store, this.inFrame(Frame.entities), this.entities),
      RETURN,
    ]
  }

  /**
   * Passes an invariant through memory. Otherwise V8 moves its instructions into the branches that use it, and builds
   * vector constants anew on every turn.
   */
  pin(node: Node): Code {
    const { registers } = this
    const spare = this.inFrame(Frame.spare)
    return halvesOf(node).map((half) => [
      access(SIMD.store, spare, registers.read(node, half)),
      set(registers.localOf(node, half), access(SIMD.load, spare)),
    ])
  }

  inFrame(offset: number): Address {
    const { frames } = this.layout
    return [frames.address + offset, ownPart(frames)]
  }

  /** Where a lane's item is. A constant in the index goes into the address, so that items of one row share the rest. */
  private addressIn(buffer: Buffer, index: Node, laneIndex: number): Address {
    const { element } = buffer
    const [row, item] = index.args
    const isFixed = index.op === 'add' && item.op === 'constant' && item.detail >= 0 && (row.range?.min ?? -1) >= 0
    const base = this.layout.addressOf(buffer) + (isFixed ? item.detail * ELEMENT_BYTES[element] : 0)
    return itemAt(base, element, this.registers.laneOf(isFixed ? row : index, laneIndex))
  }

  private fromLanes(item: (lane: number) => Code): Code {
    return LANES.slice(1).reduce(
      (rest, index) => lane(SIMD.replaceI32, index, rest, item(index)),
      simd(SIMD.splat, item(0)),
    )
  }

  private inLanes(mask: Node, action: (lane: number) => Code): Code {
    return LANES.map((index) => when(scalar('and', this.registers.bitsOf(mask), int(1 << index)), action(index)))
  }
}
