// Random steps over the whole language, as text. They run in the arena of arena.ts.

export function seeded(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b9)
  return () => {
    state = (state + 0x6d2b79f5) | 0
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad)
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97)
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32
  }
}

const CONSTANTS = '0 1 2 3 7 -1 -0 0.5 0.1 -2.75 0.001 255 256 16777217 4294967295 -2147483648 1e21 1e-42'.split(' ')
const RARE_CONSTANTS = ['NaN', 'Infinity', '-Infinity', 'Math.PI', 'true', 'false', 'undefined']
const FIELDS = 'p.x p.y p.z f.a f.b f.c f.a f.b f.d w.i w.u w.b8 w.s8 w.b16 w.s16'.split(' ')
const INPUTS = ['dt', 'tick', 'time', 'entity', 'values.k', 'values.n', 'random()', 'random(3)']
const ARITHMETIC = ['+', '-', '*', '+', '-', '*', '/', '%']
const BITWISE = ['&', '|', '^', '<<', '>>', '>>>']
const COMPARISONS = ['<', '<=', '>', '>=', '===', '!==', '==', '!=']
const EXACT = ['abs', 'sqrt', 'floor', 'ceil', 'round', 'trunc', 'sign', 'fround']
const PORTABLE = 'sin cos tan asin acos atan exp log asinh sinDegrees cosDegrees'.split(' ')
const MODES = ["'idle'", "'run'", "'hide'"]
const SCOPE = '{ dt, tick, time, entity, math, values, near, lookup, uses, random, add, remove, despawn, emit, totals }'

class Writer {
  variables: string[] = []
  constants: string[] = []
  /** Expressions for other entities that are in scope. */
  others: string[] = []
  loops: string[] = []
  canBreak = false
  names = 0
  isHelper = false
  random: () => number

  constructor(seed: number) {
    this.random = seeded(seed)
  }

  pick<T>(items: readonly T[]): T {
    return items[Math.floor(this.random() * items.length)]
  }

  /** Runs one of the choices, each as likely as its weight. */
  choose(...choices: [number | boolean, () => string][]): string {
    let left = this.random() * choices.reduce((sum, [weight]) => sum + Number(weight), 0)
    for (const [weight, write] of choices) {
      left -= Number(weight)
      if (left < 0) return write()
    }
    throw new Error('No choice has any weight.')
  }

  index(): string {
    return this.choose(
      [2, () => this.pick(['0', '1', '2', '3'])],
      [2, () => `${this.number(1)} & 3`],
      [1, () => this.number(1)],
    )
  }

  leaf(): string {
    const known = [...this.variables, ...this.constants]
    const step = Number(!this.isHelper)
    return this.choose(
      [4, () => `(${this.pick(CONSTANTS)})`],
      [0.4, () => `(${this.pick(RARE_CONSTANTS)})`],
      [known.length && 7, () => this.pick(known)],
      [6 * step, () => this.pick(FIELDS)],
      [1.5 * step, () => this.pick(INPUTS)],
      [0.7 * step, () => `${this.pick(['w.items', 'f.weights', 'values.table', 'values.bytes'])}[${this.index()}]`],
      [0.4 * step, () => `lookup.friend(w.target)?.${this.pick(['f.a', 'f.d', 'entity', 'w.u', 'w.items[1]'])}`],
      [0.2 * step, () => this.pick(['w.target', 'near.flat.length', 'values.table.length'])],
      [
        this.others.length && 6,
        () =>
          `${this.pick(this.others)}.${this.pick(['p.x', 'f.a', 'f.d', 'w.s8', 'entity', 'dx', 'dy', 'dz', 'distance'])}`,
      ],
    )
  }

  place(): string {
    return this.choose(
      [this.variables.length && 6, () => this.pick(this.variables)],
      [this.isHelper ? 0 : 4, () => this.pick(FIELDS.slice(2))],
      [this.isHelper ? 0 : 0.7, () => `${this.pick(['w.items', 'f.weights'])}[${this.index()}]`],
    )
  }

  assignment(depth: number): string {
    const operator = this.choose(
      [4, () => ''],
      [5, () => this.pick(ARITHMETIC)],
      [1, () => this.pick(BITWISE)],
      [0.5, () => this.pick(['&&', '||', '??'])],
    )
    return this.choose(
      [8, () => `${this.place()} ${operator}= ${this.number(depth)}`],
      [1, () => `${this.place()}${this.pick(['++', '--'])}`],
      [0.3, () => `${this.pick(['++', '--'])}${this.place()}`],
    )
  }

  number(depth: number): string {
    if (depth <= 0) return this.leaf()
    const next = () => this.number(depth - 1 - Math.floor(this.random() * 2))
    return this.choose(
      [8, () => `(${next()} ${this.pick(ARITHMETIC)} ${next()})`],
      [2, () => `(${next()} ${this.pick(BITWISE)} ${next()})`],
      [1, () => `(${this.pick(['-', '+', '~'])}${next()})`],
      [2, () => `(${this.test(depth - 1)} ? ${next()} : ${next()})`],
      [0.8, () => `(${next()} ${this.pick(['&&', '||', '??'])} ${next()})`],
      [2, () => `Math.${this.pick(EXACT)}(${next()})`],
      [1.2, () => `Math.${this.pick(['min', 'max', 'min', 'max', 'imul'])}(${next()}, ${next()})`],
      [0.6, () => `math.${this.pick(PORTABLE)}(${next()})`],
      [0.3, () => `math.${this.pick(['atan2', 'pow', 'hypot'])}(${next()}, ${next()})`],
      [0.2, () => `(${next()} ** 2)`],
      [0.4, () => `(${this.assignment(depth - 1)})`],
      [0.3, () => `(+${this.test(depth - 1)})`],
      [this.isHelper ? 0 : 0.5, () => `uses.helper(${next()}, ${next()}, math)`],
    )
  }

  test(depth: number): string {
    const step = Number(!this.isHelper)
    return this.choose(
      [8, () => `(${this.number(depth)} ${this.pick(COMPARISONS)} ${this.number(depth - 1)})`],
      [depth > 0 ? 2 : 0, () => `(${this.test(depth - 1)} ${this.pick(['&&', '||'])} ${this.test(depth - 1)})`],
      [1, () => `(!${this.number(depth)})`],
      [
        0.3,
        () =>
          `${this.pick(['Number.isNaN', 'Number.isFinite', 'Number.isInteger', 'isNaN', 'isFinite'])}(${this.number(depth)})`,
      ],
      [
        2 * step,
        () =>
          this.pick([
            'w.on',
            'values.flag',
            '(w.target === undefined)',
            '(w.mode === w.mood)',
            `(w.mode === ${this.pick(MODES)})`,
          ]),
      ],
    )
  }

  /** Writes something in a scope of its own. */
  scoped(write: () => string): string {
    const { variables, constants, others, loops, canBreak } = this
    const text = write()
    Object.assign(this, { variables, constants, others, loops, canBreak })
    return text
  }

  block(depth: number, most = 3): string {
    const traced = () => this.statement(depth) + (this.isHelper || this.random() < 0.6 ? '' : this.trace())
    return this.scoped(() => Array.from({ length: 1 + Math.floor(this.random() * most) }, traced).join('\n'))
  }

  /** Keeps a number's low digits, which a later assignment or a NaN would otherwise hide. */
  trace(): string {
    const subject = this.random() < 0.5 ? this.pick([...this.variables, ...this.constants]) : this.number(2)
    return `\nw.trace = Math.imul(w.trace, 31) ^ (${subject} * 1e8);`
  }

  loop(depth: number): string {
    const name = `n${this.names++}`
    const limit = this.choose(
      [1, () => this.pick(['2', '3', '5', ...(this.loops.length > 0 ? [] : ['18'])])],
      [1, () => `(${this.number(1)} & 3)`],
    )
    const also = this.random() < 0.3 ? ` && ${this.test(1)}` : ''
    const body = (list: 'constants' | 'others') =>
      this.scoped(() => {
        this[list] = [...this[list], name]
        this.loops = [...this.loops, `${name}Loop`]
        this.canBreak = true
        return `{\n${this.block(depth - 1)}\n}`
      })
    return this.choose(
      [
        3,
        () =>
          `${name}Loop: for (${this.pick(['let', 'var'])} ${name} = 0; ${name} < ${limit}${also}; ${name}++) ${body('constants')}`,
      ],
      [1, () => `let ${name} = 0;\n${name}Loop: while (${name}++ < ${limit}${also}) ${body('constants')}`],
      [1, () => `let ${name} = 3;\n${name}Loop: do ${body('constants')} while (--${name} > 0${also});`],
      [
        this.isHelper ? 0 : 0.5,
        () => `${name}Loop: for (const ${name} of ${this.pick(['f.weights', 'w.items'])}) ${body('constants')}`,
      ],
      [
        this.isHelper || this.others.length > 1 ? 0 : 2,
        () => `${name}Loop: for (const ${name} of near.${this.pick(['flat', 'deep'])}) ${body('others')}`,
      ],
    )
  }

  cases(depth: number): string {
    const labels = ['case 0', 'case 1', 'case 2', 'default']
      .filter(() => this.random() < 0.8)
      .sort(() => this.random() - 0.5)
    const subject = `${this.number(1)} & 3`
    return this.scoped(() => {
      this.canBreak = true
      const cases = labels.map(
        (label) => `${label}: {\n${this.block(depth - 1, 2)}\n}${this.random() < 0.7 ? ' break;' : ''}`,
      )
      return `switch (${subject}) {\n${cases.join('\n')}\n}`
    })
  }

  jump(): string {
    const label = () => (this.random() < 0.3 ? ` ${this.pick(this.loops)}` : '')
    return this.choose(
      [1, () => (this.isHelper ? `return ${this.number(1)};` : 'return;')],
      [this.canBreak && 2, () => `break${this.loops.length > 0 ? label() : ''};`],
      [this.loops.length && 2, () => `continue${label()};`],
    )
  }

  effect(): string {
    return this.choose(
      [1, () => `${this.pick(['add', 'remove'])}.marked();`],
      [0.5, () => `if (${this.test(1)} && entity % 5 === 0) despawn();`],
      [
        1,
        () =>
          `emit.noted({ amount: ${this.number(1)}, bits: ${this.number(0)}, who: ${this.pick(['entity', 'w.target'])} });`,
      ],
      [1, () => `totals.${this.pick(['sum', 'least', 'most'])}(${this.number(1)});`],
      [0.5, () => 'totals.count();'],
      [1, () => `w.on = ${this.test(1)};`],
      [1, () => `w.mode = ${this.test(0)} ? ${this.pick(MODES)} : w.mode;`],
      [0.5, () => `w.mood = ${this.test(0)} ? 'hide' : 'glad';`],
      [1, () => `w.target = ${this.others.length > 0 ? `${this.pick(this.others)}.entity` : this.number(0)};`],
    )
  }

  declaration(): string {
    const name = `v${this.names++}`
    const kind = this.pick(['let', 'let', 'const'])
    const text =
      kind === 'let' && this.random() < 0.1
        ? `let ${name};`
        : `${kind} ${name} = ${this.number(Math.floor(this.random() * 3))};`
    const list = kind === 'let' ? 'variables' : 'constants'
    this[list] = [...this[list], name]
    return text
  }

  statement(depth: number): string {
    const deeper = Number(depth > 0)
    const both = (place: string, operator: string) =>
      `if (${this.test(1)}) ${place} ${operator} ${this.number(1)}; else ${place} ${operator} ${this.number(0)};`
    return this.choose(
      [7, () => `${this.assignment(2)};`],
      [3, () => this.declaration()],
      [1, () => both(this.place(), this.pick(['=', '+=', '*=']))],
      [
        this.variables.length > 1 && 0.3,
        () => `[${this.variables[0]}, ${this.variables[1]}] = [${this.variables[1]}, ${this.number(1)}];`,
      ],
      [this.isHelper ? 0 : 1.5, () => this.effect()],
      [1.5, () => `if (${this.test(1)}) ${this.jump()}`],
      [
        3 * deeper,
        () =>
          `if (${this.test(1)}) {\n${this.block(depth - 1)}\n}${this.random() < 0.5 ? ` else {\n${this.block(depth - 1)}\n}` : ''}`,
      ],
      [2.5 * deeper, () => this.loop(depth)],
      [0.7 * deeper, () => this.cases(depth)],
    )
  }
}

/** A step and its helper. */
export function randomProgram(seed: number): { step: string; helper: string } {
  const writer = new Writer(seed)
  Object.assign(writer, { isHelper: true, variables: ['a', 'b'] })
  const helper = `(a, b, math) => {\n${writer.block(1, 2)}\nreturn ${writer.number(1)};\n}`
  Object.assign(writer, { isHelper: false, variables: [] })
  const starts = ['s', 't', 'r'].map((name) => `let ${name} = ${writer.leaf()};`).join('\n')
  writer.variables = ['s', 't', 'r']
  // Each result goes to an f64, which hides no bit of it.
  const body = `${starts}\n{\n${writer.block(3, 5)}\n}\n{\n${writer.block(2)}\n}\nf.out0 = s; f.out1 = t; f.out2 = r * 0.1;`
  return { step: `({ p, f, w }, ${SCOPE}) => {\n${body}\n}`, helper }
}
