import { show } from '@murmura/ecs-core/base'
import type { printParseErrorCode } from 'jsonc-parser'
import { lookalikeProblem } from './places.ts'

type Code = ReturnType<typeof printParseErrorCode>

const PROBLEMS: Partial<Record<Code, string>> = {
  PropertyNameExpected: 'expected a key in double quotes.',
  ValueExpected: 'expected a value.',
  ColonExpected: 'expected a colon after the key.',
  CommaExpected: 'expected a comma or a closing bracket before this.',
  CloseBraceExpected: 'expected a closing }.',
  CloseBracketExpected: 'expected a closing ].',
  EndOfFileExpected: 'there is more after the end of the value. A file holds one value: check the brackets.',
  UnexpectedEndOfComment: 'this comment is never closed with */.',
  UnexpectedEndOfString: 'this string has no closing straight quote on its line.',
  UnexpectedEndOfNumber: 'this number is unfinished. Write it as 1, 1.0 or 1e3.',
  InvalidUnicode: 'in this string, \\u must be followed by four hexadecimal digits.',
  InvalidEscapeCharacter: 'this string has an unknown escape. Write a backslash as \\\\.',
  InvalidCharacter: 'this string holds a tab or another control character. Write it as an escape, such as \\t.',
}

function symbolProblem(token: string): string {
  if (token.startsWith("'")) return 'JSON has no single quotes. Use double quotes (").'
  if (token.startsWith('#')) return 'a comment starts with //, not #.'
  if (token.startsWith('```')) return 'this is a Markdown code fence. Remove it, and the one at the end.'
  if (token.startsWith('<')) return 'this looks like XML or a web page, not JSON.'
  if (/^(true|false|null|none|undefined)$/i.test(token)) return `${token} is not JSON. Write true, false or null.`
  if (/^(nan|infinity)$/i.test(token)) return `JSON has no ${token}. Write a finite number.`
  if (/^[-+.\d]/.test(token)) return `${show(token)} is not a JSON number. Write it as 1, -0.5 or 1e3.`
  return `${show(token)} is not JSON. Keys and text go in double quotes.`
}

/** Says what is wrong with the token at which the parser stopped, and how to mend it. */
export function jsonProblem(code: Code, token: string): string {
  if (token === '') return 'the file ends too soon. It may be cut short, or lack a closing bracket.'
  return lookalikeProblem(token) ?? PROBLEMS[code] ?? symbolProblem(token)
}
