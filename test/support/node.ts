import { execFile } from 'node:child_process'
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { onTestFinished } from 'vitest'
import { root, sourceFlags } from '../../scripts/workspace.mjs'

export interface Outcome {
  readonly status: number
  readonly stdout: string
  readonly stderr: string
}

export function node(args: string[], cwd: string = root): Promise<Outcome> {
  return new Promise((resolve) => {
    execFile(process.execPath, args, { cwd, timeout: 110_000, maxBuffer: 1 << 28 }, (error, stdout, stderr) =>
      resolve({ status: error ? Number(error.code ?? -1) : 0, stdout, stderr }),
    )
  })
}

/** Runs a TypeScript file of the checkout as the npm scripts do. */
export function runSource(file: string, args: string[] = [], cwd: string = root): Promise<Outcome> {
  return node([...sourceFlags(), join(root, file), ...args], cwd)
}

/** Runs the `murmura` command. */
export function murmura(args: string[], cwd?: string): Promise<Outcome> {
  return runSource('packages/cli/src/bin.ts', args, cwd)
}

export function writeFiles(folder: string, files: Record<string, string | Uint8Array>): void {
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), contents)
  }
}

/** A folder outside the checkout that holds `files` until the running test ends. Its name has a space in it. */
export function folderWith(files: Record<string, string | Uint8Array> = {}): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'murmura test-')))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  writeFiles(folder, files)
  return folder
}
