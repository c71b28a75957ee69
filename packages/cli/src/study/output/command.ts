import type { Job } from '../job.ts'

/** A word as a POSIX shell must be given it. */
export function quote(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`
}

/** The command that does one job alone. `given` names the parameters that the study set. */
export function commandFor(
  target: string,
  { params, seed, ticks, patience, load }: Pick<Job, 'params' | 'seed' | 'ticks' | 'patience' | 'load'>,
  given: readonly string[],
): string {
  const flags = Object.entries({ seed, ticks, patience, load }).filter(([, value]) => value !== undefined)
  const words = [
    target.startsWith('-') ? `./${target}` : target,
    ...flags.flatMap(([flag, value]) => [`--${flag}`, String(value)]),
    ...given.flatMap((name) => ['--param', `${name}=${params[name]}`]),
  ]
  return `murmura run ${words.map(quote).join(' ')}`
}
