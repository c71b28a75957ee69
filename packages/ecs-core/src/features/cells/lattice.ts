import { component } from '../../api/component.ts'
import type { Entity } from '../../api/definition.ts'
import { u32 } from '../../api/fields.ts'
import type { Random } from '../../api/random.ts'
import type { World } from '../../api/world.ts'
import { checkChoice, checkNumber, MurmuraError, show, suggest } from '../../base/errors.ts'
import type { Engine } from '../../runtime/engine.ts'
import { engineOf } from '../../runtime/facade.ts'
import { Position } from '../transform/components.ts'
import { Occupancy } from './occupancy.ts'
import { Results } from './results.ts'
import type { CellSpace, CellsOptions, Neighborhood } from './space.ts'

export const InCell = /* @__PURE__ */ component(
  'Cells.occupant',
  { cell: /* @__PURE__ */ u32() },
  { plugin: 'cells', requires: [Position] },
)

export class Lattice implements CellSpace {
  readonly columns: number
  readonly rows: number
  readonly count: number
  private readonly world: World
  private readonly engine: Engine
  private readonly wraps: boolean
  private readonly layers: Record<string, Float64Array>
  private readonly cells: Uint32Array
  private readonly across: Float32Array
  private readonly down: Float32Array
  private readonly occupancy: Occupancy
  private readonly inOne = new Results()
  private readonly nearCells = new Results()
  private readonly nearEntities = new Results()

  constructor(world: World, { columns, rows, wrap = false, values = {}, plane = 'xy' }: CellsOptions) {
    this.columns = columns
    this.rows = rows
    this.count = columns * rows
    this.world = world
    this.engine = engineOf(world)
    this.wraps = wrap
    const filled = Object.entries(values).map(([name, initial]) => [name, new Float64Array(this.count).fill(initial)])
    this.layers = world.local(Object.fromEntries(filled))
    this.cells = world.store(InCell).cell
    this.across = world.store(Position).x
    this.down = world.store(Position)[plane === 'xy' ? 'y' : 'z']
    this.occupancy = new Occupancy(this.count, world.capacity)
    const link = (entity: Entity): void => this.occupancy.link(entity, this.cells[entity])
    world.onAdd(InCell, link)
    world.onRemove(InCell, (entity) => this.occupancy.unlink(entity, this.cells[entity]))
    engineOf(world).hooks.rebuild.add(() => {
      this.occupancy.clear()
      for (const entity of world.query(InCell).ids()) link(entity)
    })
  }

  get emptyCount(): number {
    return this.occupancy.emptyCells
  }

  at(column: number, row: number): number | undefined {
    if (!Number.isInteger(column)) checkNumber('cells.at: the column', column, { integer: true })
    if (!Number.isInteger(row)) checkNumber('cells.at: the row', row, { integer: true })
    const { columns, rows } = this
    if (column >= 0 && column < columns && row >= 0 && row < rows) return row * columns + column
    return this.wraps ? wrapped(row, rows) * columns + wrapped(column, columns) : undefined
  }

  column(cell: number): number {
    return this.checked('column', cell) % this.columns
  }

  row(cell: number): number {
    return Math.floor(this.checked('row', cell) / this.columns)
  }

  values(name: string): Float64Array {
    if (Object.hasOwn(this.layers, name)) return this.layers[name]
    const hint = suggest(String(name), Object.keys(this.layers))
    throw new MurmuraError(`cells.values: ${show(name)} is not among the "values" that cells() was given. ${hint}`)
  }

  put(entity: Entity, cell: number): void {
    this.checked('put', cell)
    if (this.has(entity)) {
      if (!this.occupancy.unlink(entity, this.cells[entity])) return
      this.cells[entity] = cell
      this.occupancy.link(entity, cell)
    } else this.world.add(entity, InCell({ cell }))
    this.across[entity] = cell % this.columns
    this.down[entity] = Math.floor(cell / this.columns)
  }

  remove(entity: Entity): void {
    if (this.has(entity)) this.world.remove(entity, InCell)
  }

  has(entity: Entity): boolean {
    return this.world.has(entity, InCell)
  }

  cellOf(entity: Entity): number {
    if (this.has(entity)) return this.cells[entity]
    throw new MurmuraError(`cells: ${this.engine.label(entity)} is in no cell. Put it in one first, or ask "has".`)
  }

  isEmpty(cell: number): boolean {
    return this.occupancy.first[this.checked('isEmpty', cell)] === 0
  }

  occupants(cell: number): Uint32Array {
    this.list(this.checked('occupants', cell), this.inOne, 0)
    return this.deliver(this.inOne)
  }

  around(cell: number, radius = 1, shape: Neighborhood = 'square'): Uint32Array {
    this.scan(this.checked('around', cell), radius, shape, 0)
    return this.deliver(this.nearCells)
  }

  neighbors(entity: Entity, radius = 1, shape: Neighborhood = 'square'): Uint32Array {
    this.scan(this.cellOf(entity), radius, shape, entity)
    return this.deliver(this.nearEntities)
  }

  randomEmpty(random: Random): number {
    const { first, emptyCells } = this.occupancy
    if (typeof random?.next !== 'function') {
      throw new MurmuraError(`cells.randomEmpty needs a stream from world.random(), but got ${show(random)}.`)
    }
    if (emptyCells === 0)
      throw new MurmuraError(`cells.randomEmpty: all ${this.count} cells are taken. Ask emptyCount first.`)
    // A list of the empty cells would be faster, but its order would be one more thing to save.
    if (emptyCells >= 16) {
      for (;;) {
        const cell = Math.floor(this.count * random.next())
        if (first[cell] === 0) return cell
      }
    }
    let cell = first.indexOf(0)
    for (let skipped = random.int(0, emptyCells - 1); skipped > 0; skipped--) cell = first.indexOf(0, cell + 1)
    return cell
  }

  /** Lists the cells round `centre`, or for an `asker` other than 0, their occupants. */
  private scan(centre: number, radius: number, shape: Neighborhood, asker: Entity): void {
    if (radius >>> 0 !== radius) checkNumber('cells: the radius', radius, { min: 0, max: 2 ** 31, integer: true })
    if (shape !== 'square' && shape !== 'diamond') checkChoice('cells: the shape', shape, ['square', 'diamond'])
    const { columns, rows, wraps } = this
    const column = centre % columns
    const row = (centre - column) / columns
    // Where it wraps, going at most half way round meets each cell once.
    const lastDown = Math.min(radius, wraps ? rows >> 1 : rows - 1 - row)
    for (let down = 0 - Math.min(radius, wraps ? (rows - 1) >> 1 : row); down <= lastDown; down++) {
      const reach = shape === 'square' ? radius : radius - Math.abs(down)
      const start = wrapped(row + down, rows) * columns
      const lastAcross = Math.min(reach, wraps ? columns >> 1 : columns - 1 - column)
      for (let across = 0 - Math.min(reach, wraps ? (columns - 1) >> 1 : column); across <= lastAcross; across++) {
        const cell = start + wrapped(column + across, columns)
        if (asker !== 0) this.list(cell, this.nearEntities, asker)
        else if (cell !== centre) this.nearCells.push(cell)
      }
    }
  }

  private list(cell: number, results: Results, except: Entity): void {
    const { first, next } = this.occupancy
    for (let entity = first[cell]; entity !== 0; entity = next[entity]) if (entity !== except) results.push(entity)
  }

  private deliver(results: Results): Uint32Array {
    return this.engine.bitsets.inSystem ? results.take() : results.take().slice()
  }

  private checked(method: string, cell: number): number {
    if (cell >>> 0 === cell && cell < this.count) return cell
    return checkNumber(`cells.${method}: the cell`, cell, { min: 0, max: this.count - 1, integer: true })
  }
}

function wrapped(index: number, size: number): number {
  return index >= 0 && index < size ? index : index - size * Math.floor(index / size)
}
