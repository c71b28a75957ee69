/** Sends whatever a scenario prints to standard error, and returns the only way left to print to standard output. */
export function reserveStandardOutput(): (line: string) => void {
  const write = process.stdout.write.bind(process.stdout)
  process.stdout.write = process.stderr.write.bind(process.stderr)
  return (line) => write(`${line}\n`)
}
