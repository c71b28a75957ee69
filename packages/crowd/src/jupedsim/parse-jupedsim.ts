import type { JuPedSimFiles, ParsedJuPedSim } from './files.ts'

/** Reads a scenario of JuPedSim's web app. The reader is loaded by the first call. */
export async function parseJuPedSim(files: JuPedSimFiles): Promise<ParsedJuPedSim> {
  return (await import('./read-scenario.ts')).readScenario(files)
}
