import type { Scenario } from '@murmura/ecs-core'
import type { FileSource } from '@murmura/formats/files'

/** The two files in which JuPedSim's web app saves a scenario, as text or bytes, with their names for messages. */
export interface JuPedSimFiles {
  readonly config: FileSource
  readonly geometry: FileSource
  /** Defaults: `config.json` and `geometry.wkt`. */
  readonly configFile?: string
  readonly geometryFile?: string
}

/** What `parseJuPedSim` read. */
export interface ParsedJuPedSim {
  /** It runs until everyone is out, with the counters `inside`, `out` and `evacuationTime`. */
  readonly scenario: Scenario<{ count: number }>
  /** The keys of the file that have no effect, as paths in which `*` stands for any name or index. */
  readonly ignored: readonly string[]
  /** What was doubtful, or is done otherwise here. */
  readonly warnings: readonly string[]
}
