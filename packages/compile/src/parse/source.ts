import { MurmuraError, messageOf } from '@murmura/ecs-core/base'
import { type Function as FunctionNode, parseExpressionAt } from 'acorn'

/** A function's text and its syntax tree. */
export interface Source {
  /** Whose function it is, as errors begin. */
  readonly owner: string
  readonly text: string
  readonly tree: FunctionNode
}

/** A stretch of a source. */
export interface Site {
  readonly source: Source
  readonly start: number
  readonly end: number
}

const MAX_TEXT = 200_000
/** How much of a long line, such as a minified one, is shown on each side of the caret. */
const CONTEXT = 50

function parseTree(text: string): FunctionNode {
  const options = { ecmaVersion: 'latest' } as const
  try {
    const tree = parseExpressionAt(text, 0, options)
    if (tree.end === text.length && 'params' in tree) return tree
  } catch {
    // A method is no expression.
  }
  // It needs braces round it. The two characters are taken off the positions again.
  const object = parseExpressionAt(`{ ${text}}`, 0, options)
  const tree = (object as unknown as { properties: { value: FunctionNode }[] }).properties[0].value
  shift(tree, -2, new Set())
  return tree
}

function shift(part: unknown, by: number, seen: Set<unknown>): void {
  if (typeof part !== 'object' || part === null || seen.has(part)) return
  seen.add(part)
  if ('start' in part && 'end' in part)
    Object.assign(part, { start: Number(part.start) + by, end: Number(part.end) + by })
  for (const child of Object.values(part)) shift(child, by, seen)
}

/** Reads an arrow, a `function` or a method. */
export function parseFunction(owner: string, subject: unknown): Source {
  const text = Function.prototype.toString.call(subject)
  if (/\{\s*\[native code\]\s*\}$/.test(text)) {
    throw new MurmuraError(
      `${owner}: a bound or built-in function has no text to compile. Write it out as an arrow function.`,
    )
  }
  if (text.length > MAX_TEXT) {
    throw new MurmuraError(`${owner} has more than ${MAX_TEXT} characters. Split it into several systems.`)
  }
  try {
    return { owner, text, tree: parseTree(text) }
  } catch (error) {
    throw new MurmuraError(`${owner} cannot be read as a function: ${messageOf(error)}`, { cause: error })
  }
}

/** The line of a site, with carets under it. */
export function excerpt({ source: { text }, start, end }: Site): string {
  const lineStart = text.slice(0, start).lastIndexOf('\n') + 1
  const lineEnd = `${text}\n`.indexOf('\n', start)
  const from = Math.max(lineStart, start - CONTEXT)
  const to = Math.min(lineEnd, start + 2 * CONTEXT)
  const number = String(text.slice(0, start).split('\n').length)
  const before = (from > lineStart ? '…' : '') + text.slice(from, start).trimStart()
  const line = before + text.slice(start, to).trimEnd() + (to < lineEnd ? '…' : '')
  const carets = ' '.repeat(before.length) + '^'.repeat(Math.max(1, Math.min(end, to) - start))
  return `  ${number} | ${line}\n  ${' '.repeat(number.length)} | ${carets}`
}

/** An error that says whose function it is, what is wrong, where, and what to do. */
export function errorAt(site: Site, problem: string, fix: string): MurmuraError {
  return new MurmuraError(`${site.source.owner}: ${problem}\n${excerpt(site)}\n${fix}`)
}
