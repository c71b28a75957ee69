import type { Definition } from '@murmura/ecs-core'
import type { Engine } from '@murmura/ecs-core/internal'
import type { Route } from './components.ts'
import { DEFAULT_MODEL, modelRecord, type WalkingModel } from './models.ts'
import type { Fields } from './routes/fields.ts'
import { MODEL, Records } from './solver/records.ts'

/** Marks a route that the kernels never read. */
const NO_RECORD = 1

/** The addresses of models and flow fields by the code that columns hold for them. 0 means not ready. */
export class DefinitionTable {
  addresses: Uint32Array = new Uint32Array(0)
  private readonly engine: Engine
  private readonly fields: Fields
  private readonly checkModel: (model: WalkingModel) => void
  private readonly routeCodes: number[] = []

  constructor(engine: Engine, fields: Fields, checkModel: (model: WalkingModel) => void) {
    this.engine = engine
    this.fields = fields
    this.checkModel = checkModel
  }

  /** Makes room for every code that the world has given out. */
  cover(): void {
    const old = this.addresses
    this.addresses = this.engine.memory.atLeast(old, this.engine.directory.byCode.length, 'crowd tables')
    if (this.addresses !== old) this.addresses.set(old)
  }

  /** Has each flow field checked again when it is next followed. */
  forgetRoutes(): void {
    for (const code of this.routeCodes.splice(0)) this.addresses[code] = 0
  }

  readyModel(code: number): void {
    const model = (this.definitionAt(code) as WalkingModel | undefined) ?? DEFAULT_MODEL
    this.checkModel(model)
    this.addresses[code] = new Records(this.engine.memory, MODEL).write(modelRecord(model)).address()
  }

  readyRoute(code: number): void {
    const route = this.definitionAt(code) as Route
    this.addresses[code] = route.type === 'flowField' ? this.fields.settled(route, true).record.address() : NO_RECORD
    this.routeCodes.push(code)
  }

  private definitionAt(code: number): Definition | undefined {
    return this.engine.directory.byCode[code]
  }
}
