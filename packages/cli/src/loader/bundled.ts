import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { codeUrl, fromSource } from './installation.ts'

/** The scenarios that come with Murmura: the module behind each name. */
export function bundledScenarios(): Map<string, string> {
  const folder = fileURLToPath(new URL('demos/scenarios', codeUrl))
  const extension = fromSource ? '.ts' : '.js'
  const modules = (existsSync(folder) ? readdirSync(folder) : []).map((entry): [string, string] =>
    entry.endsWith(extension)
      ? [entry.slice(0, -extension.length), join(folder, entry)]
      : [entry, join(folder, entry, `index${extension}`)],
  )
  return new Map(modules.filter(([, file]) => existsSync(file)).sort())
}
