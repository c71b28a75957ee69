import type { StudyOptions } from './options.ts'
import type { StudyResult } from './result.ts'

/**
 * Runs a scenario with every combination of parameters and seeds, on all cores or through a queue. `scenario` is what
 * `murmura run` takes: a module's path or URL, a bundled scenario's name, or a data file. See `formatStudy`.
 */
export async function study(scenario: string | URL, options: StudyOptions = {}): Promise<StudyResult> {
  return (await import('./study.ts')).studyFile(scenario, options)
}
