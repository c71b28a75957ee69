import { type Plugin, plugin } from '../../api/plugin.ts'
import { type Service, service } from '../../api/service.ts'
import type { ExternalState } from '../../api/snapshot.ts'
import { checkBoolean, checkChoice, checkNumber, checkOptions, MurmuraError, show } from '../../base/errors.ts'
import { isPlainObject } from '../../base/plain-data.ts'
import { InCell, Lattice } from './lattice.ts'
import type { CellSpace, CellsOptions } from './space.ts'

const MOST_CELLS = 2 ** 26

/** The space of a world that has `cells()`. */
export const Cells: Service<CellSpace> = /* @__PURE__ */ service('Cells', 'cells({ columns, rows })')

/** In a space of another size, saved cells would be other places. */
function savedSize({ columns, rows }: CellsOptions): ExternalState {
  const size = `${columns} by ${rows}`
  return {
    name: 'cells',
    save: () => new TextEncoder().encode(size),
    load(bytes) {
      const saved = bytes === undefined ? size : new TextDecoder().decode(bytes)
      if (saved === size) return () => {}
      throw new MurmuraError(
        `The saved cells are ${show(saved)}, and this world's "${size}". Give cells() the same size.`,
      )
    },
  }
}

/** The plugin for a rectangle of discrete cells, with occupants and values. Its API is `world.use(Cells)`. */
export function cells(options: CellsOptions): Plugin {
  checkOptions('cells', options, ['columns', 'rows', 'wrap', 'values', 'plane'])
  const { columns, rows, wrap = false, values = {}, plane = 'xy' } = options
  checkNumber('cells: "columns"', columns, { min: 1, integer: true })
  checkNumber('cells: "rows"', rows, { min: 1, integer: true })
  checkNumber('cells: columns times rows', columns * rows, { max: MOST_CELLS })
  checkBoolean('cells: "wrap"', wrap)
  checkChoice('cells: "plane"', plane, ['xy', 'xz'])
  if (!isPlainObject(values))
    throw new MurmuraError(`cells: "values" must be like { grass: 1 }, but got ${show(values)}.`)
  for (const [name, initial] of Object.entries(values)) checkNumber(`cells: the value "${name}"`, initial)
  return plugin('cells', {
    definitions: [InCell],
    setup(world) {
      world.keep(savedSize(options))
      world.provide(Cells, new Lattice(world, options))
    },
  })
}
