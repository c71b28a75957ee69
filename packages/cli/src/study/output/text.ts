import { counted, formatTable } from '../../io/format.ts'
import type { StudyResult } from '../result.ts'
import { BIAS, counterNames, counterRows, describeStudy, troublesOf } from './tables.ts'

const MOST_ROWS = 60
const MOST_CAUSES = 10

export function describeTroubles(result: StudyResult): string[] {
  const troubles = troublesOf(result)
  const lines = troubles.slice(0, MOST_CAUSES).map(({ length, 0: { status, cause, command } }) => {
    return `${counted(length, 'run')} ${status === 'failed' ? 'failed' : 'did not finish'}: ${cause}\n  ${length > 1 ? 'The first: ' : ''}${command}`
  })
  const rest = troubles.length - MOST_CAUSES
  return rest > 0 ? [...lines, `--csv and --html list ${counted(rest, 'more cause')}.`] : lines
}

/** A study's summaries as text, with a table for each counter. */
export function formatStudy(result: StudyResult): string {
  const names = counterNames(result)
  const tables = (names.length > 0 ? names : [undefined]).map((name) => {
    const rows = counterRows(result, name)
    const more = rows.length > MOST_ROWS + 1 && `… --json and --html have all ${counted(rows.length - 1, 'row')}.`
    return [name, formatTable(rows.slice(0, MOST_ROWS + 1), result.varied.length), more].filter(Boolean).join('\n')
  })
  const troubles = describeTroubles(result)
  const ending = troubles.length > 0 ? [...troubles, BIAS].join('\n') : `To do a run alone: ${result.runs[0].command}`
  return [`${result.scenario}: ${describeStudy(result)}`, ...tables, ending].join('\n\n')
}
