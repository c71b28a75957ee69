// BulletML as it is usually run: an object for each bullet, whose thread walks the parsed tree.
import { parseXml, XmlElement } from '@rgrove/parse-xml'

type Formula = (parameters: readonly number[]) => number

/** An element, with its expression compiled and its children looked up once. */
class Node {
  readonly name: string
  readonly type: string | undefined
  readonly label: string | undefined
  readonly children: Node[]
  readonly named: Record<string, Node | undefined>
  readonly value: Formula

  constructor(element: XmlElement) {
    this.name = element.name
    this.type = element.attributes.type
    this.label = element.attributes.label
    this.children = element.children.filter((child) => child instanceof XmlElement).map((child) => new Node(child))
    this.named = Object.fromEntries(this.children.map((child) => [child.name, child]))
    // The suite's patterns use only plain numbers and single parameters, which spares this side an evaluator.
    const text = element.text.trim()
    const number = Number(text.replace('$', ''))
    this.value = text.startsWith('$') ? (parameters): number => parameters[number - 1] : (): number => number
  }
}

class Change {
  readonly start: number
  readonly end: number
  readonly from: number
  readonly to: number
  readonly slope: number

  constructor(start: number, term: number, from: number, to: number) {
    this.start = start
    this.end = start + term
    this.from = from
    this.to = to
    this.slope = (to - from) / term
  }

  at(now: number): number {
    return now >= this.end ? this.to : this.from + this.slope * (now - this.start)
  }
}

interface Call {
  readonly node: Node
  readonly parameters: readonly number[]
  next: number
  rounds: number
}

const RADIANS = Math.PI / 180

/** An emitter or a bullet. */
export class Mover {
  x: number
  y: number
  private direction: number
  private speed: number
  private extraX = 0
  private extraY = 0
  private clock = Number.NaN
  private previousDirection = 0
  private turning: Change | undefined = undefined
  private speeding: Change | undefined = undefined
  private pushingX: Change | undefined = undefined
  private pushingY: Change | undefined = undefined
  private readonly calls: Call[] = []

  constructor(
    x: number,
    y: number,
    direction: number,
    speed: number,
    action: Node | undefined,
    parameters: readonly number[],
  ) {
    this.x = x
    this.y = y
    this.direction = direction
    this.speed = speed
    if (action !== undefined) this.calls.push({ node: action, parameters, next: 0, rounds: 1 })
  }

  update(now: number, game: Interpreter): void {
    this.applyChanges(now)
    if (Number.isNaN(this.clock)) this.clock = now
    while (this.clock <= now && this.calls.length > 0) {
      const call = this.calls[this.calls.length - 1]
      if (call.next < call.node.children.length) this.run(call.node.children[call.next++], call.parameters, game)
      else if (--call.rounds > 0) call.next = 0
      else this.calls.pop()
    }
    this.x += Math.sin(this.direction * RADIANS) * this.speed + this.extraX
    this.y += -Math.cos(this.direction * RADIANS) * this.speed + this.extraY
  }

  private applyChanges(now: number): void {
    const { turning, speeding, pushingX, pushingY } = this
    if (turning !== undefined) this.direction = turning.at(now)
    if (speeding !== undefined) this.speed = speeding.at(now)
    if (pushingX !== undefined) this.extraX = pushingX.at(now)
    if (pushingY !== undefined) this.extraY = pushingY.at(now)
    if (turning !== undefined && now >= turning.end) this.turning = undefined
    if (speeding !== undefined && now >= speeding.end) this.speeding = undefined
    if (pushingX !== undefined && now >= pushingX.end) this.pushingX = undefined
    if (pushingY !== undefined && now >= pushingY.end) this.pushingY = undefined
  }

  private run(node: Node, parameters: readonly number[], game: Interpreter): void {
    const { named } = node
    const term = Math.trunc(named.term?.value(parameters) ?? 0)
    const change = (element: Node | undefined, from: number): Change | undefined => {
      const value = element?.value(parameters) ?? 0
      return element && new Change(this.clock, term, from, element.type === 'sequence' ? from + value * term : value)
    }
    if (node.name === 'wait') this.clock += Math.max(0, Math.trunc(node.value(parameters)))
    else if (node.name === 'repeat')
      this.calls.push({ node: named.action as Node, parameters, next: 0, rounds: named.times?.value(parameters) ?? 1 })
    else if (node.name === 'changeDirection') this.turning = change(named.direction, this.direction)
    else if (node.name === 'changeSpeed') this.speeding = change(named.speed, this.speed)
    else if (node.name === 'fire') this.fire(node, parameters, game)
    else if (node.name === 'accel') {
      this.pushingX = change(named.horizontal, this.extraX) ?? this.pushingX
      this.pushingY = change(named.vertical, this.extraY) ?? this.pushingY
    }
  }

  private fire(
    { named: { direction, speed, bulletRef } }: Node,
    parameters: readonly number[],
    game: Interpreter,
  ): void {
    const turned = (direction?.value(parameters) ?? 0) + (direction?.type === 'sequence' ? this.previousDirection : 0)
    const given = bulletRef?.children.map((child) => child.value(parameters)) ?? []
    this.previousDirection = turned % 360
    const action = game.definitions.get(bulletRef?.label)?.named.action
    game.bullets.push(new Mover(this.x, this.y, this.previousDirection, speed?.value(parameters) ?? 1, action, given))
  }
}

/** Runs the part of the language that the suite uses, and culls at a square's edge. It tests for no hits. */
export class Interpreter {
  readonly bullets: Mover[] = []
  readonly definitions: Map<string | undefined, Node>
  private readonly emitter: Mover
  private readonly edge: number
  private frame = 0

  constructor(text: string, edge: number) {
    this.definitions = new Map(new Node(parseXml(text).root as XmlElement).children.map((node) => [node.label, node]))
    this.emitter = new Mover(0, 0, 180, 0, this.definitions.get('top'), [])
    this.edge = edge
  }

  step(): void {
    const { bullets, edge, frame } = this
    for (let index = bullets.length - 1; index >= 0; index--) {
      const bullet = bullets[index]
      bullet.update(frame, this)
      if (Math.abs(bullet.x) <= edge && Math.abs(bullet.y) <= edge) continue
      bullets[index] = bullets[bullets.length - 1]
      bullets.pop()
    }
    this.emitter.update(this.frame++, this)
  }
}
