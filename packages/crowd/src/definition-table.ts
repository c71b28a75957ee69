import type { Kit } from '@murmura/ecs-core/kit'
import { type FlowGrid, Model } from './generated/walk.generated.ts'
import { DEFAULT_MODEL, modelRecord, type WalkingModel } from './models.ts'
import type { FlowFields } from './routes/fields.ts'
import type { FlowField } from './routes/flow-field.ts'

/** A grid in use, and the range of the radii that have been sent to it. */
interface Served {
  readonly record: FlowGrid
  leastRadius: number
  mostRadius: number
}

/** The addresses of models and flow fields by the code that columns hold for them. 0 means not ready. */
export class DefinitionTable {
  addresses: Uint32Array = new Uint32Array(0)
  private readonly kit: Kit
  private readonly fields: FlowFields
  private readonly checkModel: (model: WalkingModel) => void
  /** For each field, its chain of grids. The address is that of the last, which leads to the one before. */
  private readonly chains = new Map<number, Served[]>()

  constructor(kit: Kit, fields: FlowFields, checkModel: (model: WalkingModel) => void) {
    this.kit = kit
    this.fields = fields
    this.checkModel = checkModel
  }

  /** Makes room for every code that the world has given out. */
  cover(): void {
    const old = this.addresses
    this.addresses = this.kit.memory.atLeast(old, this.kit.definitions.length, 'crowd tables')
    if (this.addresses !== old) this.addresses.set(old)
  }

  /** Has each flow field checked again when it is next followed. */
  forgetRoutes(): void {
    for (const code of this.chains.keys()) this.addresses[code] = 0
    this.chains.clear()
  }

  /** The same for one field, whose grids have been dropped. */
  forgetField(field: FlowField): void {
    const code = this.kit.definitions.indexOf(field)
    if (this.chains.delete(code)) this.addresses[code] = 0
  }

  readyModel(code: number): void {
    const model = (this.kit.definitions[code] as WalkingModel | undefined) ?? DEFAULT_MODEL
    this.checkModel(model)
    this.addresses[code] = new Model(this.kit.memory).update(modelRecord(model)).address
  }

  /** Sees that a field has a settled grid for a radius. */
  readyField(code: number, radius: number): void {
    const chain = this.chains.get(code) ?? []
    for (const { leastRadius, mostRadius } of chain) if (radius >= leastRadius && radius <= mostRadius) return
    const field = this.kit.definitions[code] as FlowField
    const record = this.fields.recordFor(field, radius)
    let served = chain.find((each) => each.record === record)
    if (served === undefined) {
      served = { record, leastRadius: radius, mostRadius: radius }
      this.chains.set(code, [...chain, served])
      this.addresses[code] = record.update({ next: this.addresses[code] }).address
    }
    served.leastRadius = Math.min(served.leastRadius, radius)
    served.mostRadius = Math.max(served.mostRadius, radius)
    record.update({ leastRadius: served.leastRadius, mostRadius: served.mostRadius })
  }
}
