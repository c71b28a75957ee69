import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'

interface Manifest {
  readonly version: string
  readonly files: readonly string[]
  readonly dependencies: Readonly<Record<string, string>>
  readonly devDependencies: Readonly<Record<string, string>>
}

/** Whether this is a checkout running from source, and not the built package. */
export const fromSource: boolean = new URL(import.meta.url).pathname.endsWith('.ts')

/** The folder that holds `packages` and `demos`: the checkout, or `dist`. */
export const codeUrl: URL = new URL('../../../../', import.meta.url)

const manifestUrl: URL = new URL(fromSource ? 'package.json' : '../package.json', codeUrl)

/** The folder that holds Murmura's `package.json`. */
export const packageFolder: string = fileURLToPath(new URL('.', manifestUrl))

export function readManifest(): Manifest {
  return JSON.parse(readFileSync(manifestUrl, 'utf8'))
}
