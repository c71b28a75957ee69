import type { Function as FunctionNode, Node as Syntax } from 'acorn'
import type { Source } from '../parse/source.ts'
import type { Flow, Target, Variable } from './flow.ts'
import { globalOf } from './globals.ts'
import type { Maths } from './math.ts'
import type { Value } from './values.ts'

/** What a program is part of, such as a system. */
export interface Host {
  /** What a string stands for. It refuses those that stand for nothing. */
  nameOf(text: string): Value
  /** What to write in place of a name from outside the function. */
  fixFor(name: string): string
}

/** What all the functions of one program share. */
export interface Unit {
  readonly flow: Flow
  readonly maths: Maths
  readonly host: Host
  /** A function as a value. `outer` is where it was written, if that is inside another. */
  functionOf(source: Source, tree: FunctionNode, outer: Context | undefined): Value
  /** What is kept of a loop between the times that it is compiled. */
  memoryOf(loop: Syntax): object
}

/** One call of a function. */
export interface Frame {
  readonly source: Source
  readonly self: Value | undefined
  readonly result: Variable
  readonly end: Target
  /** All that it has declared. */
  readonly variables: Variable[]
}

/** Where a `break` or `continue` can lead. */
export interface Exit {
  readonly labels: readonly string[]
  /** Whether a `break` without a label takes it. */
  readonly isBreakable: boolean
  readonly end: Target
  readonly next?: Target
}

/** A lexical scope. */
export class Context {
  readonly unit: Unit
  readonly flow: Flow
  readonly frame: Frame
  /** Innermost first. */
  readonly exits: readonly Exit[]
  private readonly outer: Context | undefined
  private readonly names = new Map<string, Variable>()

  constructor(unit: Unit, frame: Frame, outer: Context | undefined, exits: readonly Exit[] = []) {
    this.unit = unit
    this.flow = unit.flow
    this.frame = frame
    this.outer = outer
    this.exits = exits
  }

  inner(exit?: Exit): Context {
    return new Context(this.unit, this.frame, this, exit ? [exit, ...this.exits] : this.exits)
  }

  /** Compiles something with errors pointing at a piece of syntax. */
  at<Result>({ start, end }: Syntax, compile: () => Result): Result {
    return this.flow.at({ source: this.frame.source, start, end }, compile)
  }

  declare(name: string, isConstant: boolean): Variable {
    const variable = this.names.get(name) ?? { isConstant }
    this.names.set(name, variable)
    this.frame.variables.push(variable)
    return variable
  }

  find(name: string): Variable | undefined {
    return this.names.get(name) ?? this.outer?.find(name)
  }

  read(name: string): Value {
    const variable = this.find(name)
    if (variable === undefined) return globalOf(this.flow, name) ?? this.refuseName(name)
    const value = variable.value ?? this.flow.state.get(variable)
    return value ?? this.flow.refuse(`"${name}" is used before it is declared.`, 'Declare it earlier.')
  }

  write(name: string, value: Value, isDeclaration: boolean): void {
    const variable = this.find(name) ?? this.refuseName(name)
    if (!variable.isConstant) this.flow.state.set(variable, value)
    else if (isDeclaration) variable.value = value
    else this.flow.refuse(`"${name}" is a constant.`, 'Declare it with let.')
  }

  private refuseName(name: string): never {
    return this.flow.refuse(
      `"${name}" is outside the function, and only its own text is compiled.`,
      this.unit.host.fixFor(name),
    )
  }
}
