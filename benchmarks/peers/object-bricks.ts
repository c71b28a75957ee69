// Logic bricks as an object-oriented engine runs them: every brick of every entity is an object, dormant sensors are
// skipped, and only triggered controllers and live actuators are visited.

/** An entity with its own bricks. */
export class GameObject {
  x = 0
  energy = 0
  naps = 0
  state = 0
  readonly controllers: AndController[] = []

  /** Enters new states before it leaves old ones, so that a shared sensor stays awake. */
  setState(state: number): void {
    this.state = state
    for (const controller of this.controllers) if (controller.state & state) controller.setActive(true)
    for (const controller of this.controllers) if (!(controller.state & state)) controller.setActive(false)
  }
}

abstract class Sensor {
  links = 0
  positive = false
  isFirst = true
  readonly controllers: AndController[] = []
  private readonly pulseTrue: boolean

  constructor(pulseTrue: boolean) {
    this.pulseTrue = pulseTrue
  }

  abstract sample(): boolean

  activate(manager: LogicManager): void {
    const raw = this.sample()
    const isEvent = this.isFirst ? raw : raw !== this.positive
    this.isFirst = false
    this.positive = raw
    if (!isEvent && !(raw && this.pulseTrue)) return
    for (const controller of this.controllers) {
      if (!controller.isActive || controller.isTriggered) continue
      controller.isTriggered = true
      manager.triggered.push(controller)
    }
  }
}

export class AlwaysSensor extends Sensor {
  sample(): boolean {
    return true
  }
}

export class EnergySensor extends Sensor {
  private readonly owner: GameObject
  private readonly min: number
  private readonly max: number

  constructor(owner: GameObject, min: number, max: number) {
    super(false)
    this.owner = owner
    this.min = min
    this.max = max
  }

  sample(): boolean {
    return this.owner.energy >= this.min && this.owner.energy <= this.max
  }
}

abstract class Actuator {
  links = 0
  positive = false
  negative = false
  isQueued = false
  protected readonly owner: GameObject

  constructor(owner: GameObject) {
    this.owner = owner
  }

  /** Returns whether it stays on. */
  abstract apply(): boolean
}

export class MotionActuator extends Actuator {
  apply(): boolean {
    this.owner.x += 0.25
    return true
  }
}

export class NapActuator extends Actuator {
  apply(): boolean {
    this.owner.naps += 1
    return false
  }
}

export class DrainActuator extends Actuator {
  apply(): boolean {
    this.owner.energy -= 1
    return false
  }
}

export class AndController {
  isActive = false
  isTriggered = false
  readonly state: number
  readonly sensors: Sensor[]
  readonly actuators: Actuator[]

  constructor(state: number, sensors: Sensor[], actuators: Actuator[]) {
    this.state = state
    this.sensors = sensors
    this.actuators = actuators
    for (const sensor of sensors) sensor.controllers.push(this)
  }

  setActive(active: boolean): void {
    if (active === this.isActive) return
    this.isActive = active
    for (const sensor of this.sensors) {
      if (sensor.links === 0) sensor.isFirst = true
      sensor.links += active ? 1 : -1
    }
    for (const actuator of this.actuators) actuator.links += active ? 1 : -1
  }

  run(manager: LogicManager): void {
    let result = true
    for (const sensor of this.sensors) result &&= sensor.positive
    this.isTriggered = false
    for (const actuator of this.actuators) {
      if (result) actuator.positive = true
      else actuator.negative = true
      if (!actuator.isQueued) manager.live.push(actuator)
      actuator.isQueued = true
    }
  }
}

export class LogicManager {
  readonly sensors: Sensor[] = []
  readonly triggered: AndController[] = []
  readonly live: Actuator[] = []

  tick(): void {
    const { sensors, triggered, live } = this
    for (const sensor of sensors) if (sensor.links > 0) sensor.activate(this)
    for (const controller of triggered) controller.run(this)
    triggered.length = 0
    let kept = 0
    for (const actuator of live) {
      actuator.isQueued = (actuator.positive || !actuator.negative) && actuator.apply()
      actuator.positive = false
      actuator.negative = actuator.isQueued && actuator.links === 0
      if (actuator.isQueued) live[kept++] = actuator
    }
    live.length = kept
  }
}
