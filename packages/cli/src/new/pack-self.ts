import { spawnSync } from 'node:child_process'
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { MurmuraError } from '@murmura/ecs-core'
import { fromSource, packageFolder, readManifest } from '../loader/installation.ts'

function npm(command: string, cwd: string): void {
  // Through a shell, since on Windows npm is a batch file.
  const { status, stderr } = spawnSync(`npm ${command}`, { cwd, shell: true, encoding: 'utf8' })
  if (status === 0) return
  throw new MurmuraError(
    `Cannot pack this copy of Murmura, as "npm ${command}" failed. Name another copy with --from.\n${stderr}`.trim(),
  )
}

/**
 * The running copy of Murmura as a tarball. A link to it would break when the npx cache is cleared or the project is
 * moved, and would not see the project's three.js.
 */
export function packSelf(): Uint8Array {
  if (fromSource) {
    console.error('Building this checkout')
    npm('run prepare', packageFolder)
  }
  const manifest = readManifest()
  const staging = mkdtempSync(join(tmpdir(), 'murmura-pack-'))
  try {
    for (const entry of [...manifest.files, 'LICENSE', 'README.md']) {
      const source = join(packageFolder, entry)
      if (existsSync(source)) cpSync(source, join(staging, entry), { recursive: true, dereference: true })
    }
    // The scripts need a checkout, and npm would run `prepare`.
    writeFileSync(join(staging, 'package.json'), JSON.stringify({ ...manifest, scripts: undefined }, null, 2))
    npm('pack --pack-destination .', staging)
    return readFileSync(join(staging, `murmura-${manifest.version}.tgz`))
  } finally {
    rmSync(staging, { recursive: true, force: true })
  }
}
