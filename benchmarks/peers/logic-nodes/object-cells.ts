// Node graphs as they are usually run: every entity has its own sorted list of cell objects, and each cell reads the
// cells that it is linked to. It has the statuses of the real thing, and no look-up by name, no copies and no garbage.

/** A game object, with its properties as plain fields. */
export interface Drone {
  energy: number
  drain: number
  x: number
  y: number
  z: number
}

type Vector = Pick<Drone, 'x' | 'y' | 'z'>

abstract class Cell<Result> {
  isReady = false
  value: Result

  constructor(value: Result) {
    this.value = value
  }

  abstract evaluate(): void
}

/** A constant, which all entities share. It is in no list, so it is never evaluated or reset. */
export class Constant extends Cell<number> {
  override isReady = true
  evaluate(): void {}
}

export class GetProperty extends Cell<number> {
  private readonly owner: Drone
  private readonly name: 'energy' | 'drain'

  constructor(owner: Drone, name: 'energy' | 'drain') {
    super(0.5)
    this.owner = owner
    this.name = name
  }

  evaluate(): void {
    this.value = this.owner[this.name]
    this.isReady = true
  }
}

export class SetEnergy extends Cell<boolean> {
  private readonly owner: Drone
  private readonly energy: Cell<number>

  constructor(owner: Drone, energy: Cell<number>) {
    super(false)
    this.owner = owner
    this.energy = energy
  }

  evaluate(): void {
    this.value = this.energy.isReady
    this.isReady = true
    if (this.value) this.owner.energy = Math.fround(this.energy.value)
  }
}

export class Arithmetic extends Cell<number> {
  private readonly a: Cell<number>
  private readonly b: Cell<number>
  private readonly multiplies: boolean

  constructor(a: Cell<number>, operator: 'subtract' | 'multiply', b: Cell<number>) {
    super(0.5)
    this.a = a
    this.b = b
    this.multiplies = operator === 'multiply'
  }

  evaluate(): void {
    if (!this.a.isReady || !this.b.isReady) return
    this.value = this.multiplies ? this.a.value * this.b.value : this.a.value - this.b.value
    this.isReady = true
  }
}

export class Below extends Cell<boolean> {
  private readonly a: Cell<number>
  private readonly b: Cell<number>

  constructor(a: Cell<number>, b: Cell<number>) {
    super(false)
    this.a = a
    this.b = b
  }

  evaluate(): void {
    if (!this.a.isReady || !this.b.isReady) return
    this.value = this.a.value < this.b.value
    this.isReady = true
  }
}

export class ValueSwitch extends Cell<number> {
  private readonly when: Cell<boolean>
  private readonly a: Cell<number>
  private readonly b: Cell<number>

  constructor(when: Cell<boolean>, a: Cell<number>, b: Cell<number>) {
    super(0.5)
    this.when = when
    this.a = a
    this.b = b
  }

  evaluate(): void {
    const chosen = this.when.isReady && this.when.value ? this.a : this.b
    this.value = chosen.value
    this.isReady = chosen.isReady
  }
}

export class KeyHeld extends Cell<boolean> {
  private readonly key: { readonly isHeld: boolean }

  constructor(key: { readonly isHeld: boolean }) {
    super(false)
    this.key = key
  }

  evaluate(): void {
    this.value = this.key.isHeld
    this.isReady = true
  }
}

export class AndNot extends Cell<boolean> {
  private readonly a: Cell<boolean>
  private readonly b: Cell<boolean>

  constructor(a: Cell<boolean>, b: Cell<boolean>) {
    super(false)
    this.a = a
    this.b = b
  }

  evaluate(): void {
    this.value = this.a.isReady && this.a.value && !(this.b.isReady && this.b.value)
    this.isReady = true
  }
}

export class VectorXY extends Cell<Vector> {
  private readonly x: Cell<number>
  private readonly y: Cell<number>

  constructor(x: Cell<number>, y: Cell<number>) {
    super({ x: 0.5, y: 0.5, z: 0 })
    this.x = x
    this.y = y
  }

  evaluate(): void {
    if (!this.x.isReady || !this.y.isReady) return
    this.value.x = this.x.value
    this.value.y = this.y.value
    this.isReady = true
  }
}

export class ApplyMovement extends Cell<boolean> {
  private readonly owner: Drone
  private readonly when: Cell<boolean>
  private readonly step: Cell<Vector>

  constructor(owner: Drone, when: Cell<boolean>, step: Cell<Vector>) {
    super(false)
    this.owner = owner
    this.when = when
    this.step = step
  }

  evaluate(): void {
    const { owner, when, step } = this
    this.value = when.isReady && when.value && step.isReady
    this.isReady = true
    if (!this.value) return
    owner.x += step.value.x
    owner.y += step.value.y
    owner.z += step.value.z
  }
}

/** One entity's instance of a graph. */
export class Tree {
  private age = 0
  private readonly cells: readonly Cell<unknown>[]

  constructor(cells: readonly Cell<unknown>[]) {
    this.cells = cells
  }

  evaluate(): number {
    const { cells } = this
    for (let index = 0; index < cells.length; index++) cells[index].evaluate()
    for (let index = 0; index < cells.length; index++) cells[index].isReady = false
    return ++this.age
  }
}
