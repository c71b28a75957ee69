import { basename, dirname, join } from 'node:path'
import { isFile } from '../io/files.ts'

/** The plan that goes with a scenario of JuPedSim's web app: `NAME.wkt` for `NAME.config.json`, or else `geometry.wkt`. */
export function geometryBeside(config: string): string {
  const own = join(dirname(config), basename(config).replace(/(\.config)?\.\w+$/i, '.wkt'))
  return isFile(own) ? own : join(dirname(config), 'geometry.wkt')
}
