#!/usr/bin/env node
import { existsSync } from 'node:fs'

const bootstrap = new URL('../scripts/bootstrap.mjs', import.meta.url)
if (existsSync(bootstrap)) {
  // A checkout runs from source.
  process.argv.splice(2, 0, 'packages/cli/src/bin.ts')
  await import(bootstrap.href)
} else {
  await import('../dist/packages/cli/src/bin.js')
}
