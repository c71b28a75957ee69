import type { KernelSource } from '@murmura/ecs-core/kit'
import { isSkippable, type Liveness } from '../ir/liveness.ts'
import { type Block, type Buffer, isBlock, type Loop, MAX_TURNS, type Node, type Program } from '../ir/nodes.ts'
import { loadOne } from './items.ts'
import { Frame, type Layout } from './layout.ts'
import { link } from './link.ts'
import { MemoryNodes } from './memory-nodes.ts'
import { constantOf, LANES, operate } from './operations.ts'
import { halvesOf, Local, Registers } from './registers.ts'
import { type Code, get, int, loadInt, RETURN, repeat, scalar, set, when } from './wasm.ts'

const END: Code = 0x0b

const advance = (local: number, by: number): Code => set(local, scalar('add', get(local), int(by)))

/** Emits a program as one function. */
class JobEmitter {
  private readonly liveness: Liveness
  private readonly layout: Layout
  private readonly registers = new Registers()
  private readonly memory: MemoryNodes
  private readonly stores: Node[] = []
  private readonly searched = new Set<number>()

  constructor(liveness: Liveness, layout: Layout) {
    this.liveness = liveness
    this.layout = layout
    this.memory = new MemoryNodes(layout, this.registers)
  }

  function({ prologue, body }: Program): Code {
    const { memory, liveness } = this
    const usedLater = new Set([...liveness.nodes].flatMap((node) => (node.block === prologue ? [] : node.args)))
    const invariants = [
      this.items(prologue),
      [...usedLater].map((node) => (node.block === prologue ? memory.pin(node) : [])),
    ]
    const work = this.items(body)
    const four = [
      set(Local.turns, int(MAX_TURNS)),
      [...this.searched].map((each) => memory.forgetSearches(each)),
      work,
      memory.stores(this.stores),
    ]
    return [
      this.registers.declarations,
      when(loadInt(memory.inFrame(Frame.fault)), RETURN),
      invariants,
      repeat(
        [this.layout.order === 'bits' ? this.word(four) : this.listed(four), advance(Local.start, 1)],
        scalar('ltU', get(Local.start), get(Local.end)),
      ),
      END,
    ]
  }

  /** Runs the fours of one word of a bitset. */
  private word(four: Code): Code {
    const bits = get(Local.bits)
    return [
      set(Local.bits, loadInt([0, scalar('add', get(Local.table), scalar('shl', get(Local.start), int(2)))])),
      set(Local.row, scalar('shl', get(Local.start), int(5))),
      when(
        bits,
        repeat(
          [
            when(scalar('and', bits, int(15)), four),
            advance(Local.row, 4),
            set(Local.bits, scalar('shrUnsigned', bits, int(4))),
          ],
          bits,
        ),
      ),
    ]
  }

  /** Runs one four of a list of ids. */
  private listed(four: Code): Code {
    const left = get(Local.spare)
    const first = scalar('add', get(Local.table), scalar('shl', get(Local.start), int(4)))
    const idOf = (index: number): Code => loadInt([4 * index, first])
    return [
      set(Local.spare, scalar('sub', loadInt([this.layout.length, int(0)]), scalar('shl', get(Local.start), int(2)))),
      LANES.map((index) => set(Local.rows + index, idOf(index))),
      set(Local.bits, int(15)),
      when(scalar('ltU', left, int(4)), [
        set(Local.bits, scalar('sub', scalar('shl', int(1), left), int(1))),
        LANES.slice(1).map((index) =>
          when(scalar('ltU', left, int(index + 1)), set(Local.rows + index, get(Local.rows + index - 1))),
        ),
      ]),
      four,
    ]
  }

  private items({ items }: Block): Code {
    const { nodes, costs } = this.liveness
    return items.map((item) =>
      isBlock(item) ? (costs.has(item) ? this.block(item) : []) : nodes.has(item) ? this.node(item) : [],
    )
  }

  private block(block: Block): Code {
    const { registers, liveness } = this
    if (block.loop) return this.loop(block, block.loop)
    if (!isSkippable(block, liveness.costs)) return this.items(block)
    const blanks = [...(liveness.escapes.get(block) ?? [])].map((node) => this.assign(node, () => constantOf('i32', 0)))
    return when(registers.any(block.mask as Node), this.items(block), blanks)
  }

  private loop(block: Block, { carried, again, fault }: Loop): Code {
    const { registers } = this
    const live = carried.filter(({ phi }) => this.liveness.nodes.has(phi))
    const moves = live.flatMap(({ phi, next }) =>
      halvesOf(phi).map((half) => ({ from: registers.read(next, half), to: registers.localOf(phi, half) })),
    )
    const turn = [
      this.items(block),
      advance(Local.turns, -1),
      fault === undefined ? [] : when(scalar('ltS', get(Local.turns), int(1)), this.memory.fail(fault, again)),
      // All is read before anything is set, since one phi may be another's next value.
      registers.any(again),
      moves.map(({ from }) => from),
      moves.toReversed().map(({ to }) => set(to)),
    ]
    return [
      live.map(({ phi, first }) => this.assign(phi, (half) => registers.read(first, half))),
      when(registers.any(block.mask as Node), repeat(turn, [])),
    ]
  }

  private assign(node: Node, value: (half: number) => Code): Code {
    return halvesOf(node).map((half) => set(this.registers.localOf(node, half), value(half)))
  }

  private node(node: Node): Code {
    const { memory } = this
    switch (node.op) {
      case 'phi':
        return []
      case 'store':
        this.stores.push(node)
        return []
      case 'scatter':
        return memory.scatter(node)
      case 'record':
        return memory.record(node)
      case 'fail':
        return when(this.registers.any(node.args[0]), memory.fail(node.detail, node.args[0]))
      default:
        return this.assign(node, (half) => this.value(node, half))
    }
  }

  private value(node: Node, half: number): Code {
    const { memory } = this
    switch (node.op) {
      case 'constant':
      case 'unused':
        return constantOf(node.type, node.detail)
      case 'parameter':
        return loadOne('f64', [this.layout.parameters + 8 * node.detail, int(0)])
      case 'entity':
        return memory.entities
      case 'occupied':
        return memory.occupied
      case 'own':
        return memory.own(node.buffer as Buffer, half)
      case 'gather':
      case 'load':
        return memory.gather(node, half)
      case 'search':
        this.searched.add(node.detail)
        return memory.search(node)
      case 'neighbour':
        return memory.neighbour(node)
      default:
        return operate(node, half, this.registers.read)
    }
  }
}

/** A program as a kernel whose job `run` suits a layout. */
export function emitJob(
  name: string,
  program: Program,
  liveness: Liveness,
  layout: Layout,
): KernelSource<{ run: unknown }> {
  return link(name, new JobEmitter(liveness, layout).function(program))
}
