// Compiles each packages/*/kernels/NAME.kernel.ts and embeds it as packages/*/src/generated/NAME.generated.ts.
// Usage: node scripts/build-kernels.mjs [PACKAGE...]
import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, renameSync, writeFileSync } from 'node:fs'
import { dirname, join, relative, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'

const script = fileURLToPath(import.meta.url)
const root = resolve(dirname(script), '..')
const DATA_SECTION = 11
const FLAGS = [
  ...['-O3', '--noAssert', '--runtime', 'stub', '--use', 'abort=', '--enable', 'simd,threads'],
  ...['--importMemory', '--noExportMemory', '--sharedMemory', '--initialMemory', '1', '--maximumMemory', '65536'],
  // Folds `address + 16` into the loads and stores of inlined helpers, whose own offsets must be literals.
  ...['--runPasses', 'optimize-added-constants-propagate,simplify-locals,vacuum'],
]

/** @type {(file: string, found?: Map<string, string>) => Map<string, string>} */
function sourcesOf(file, found = new Map()) {
  if (found.has(file)) return found
  const text = readFileSync(file, 'utf8')
  found.set(file, text)
  for (const [, path] of text.matchAll(/from '(\.[^']+)'/g)) sourcesOf(resolve(dirname(file), `${path}.ts`), found)
  return found
}

/** @type {(binary: Uint8Array) => number[]} */
function sectionIds(binary) {
  const ids = []
  for (let at = 8; at < binary.length; ) {
    ids.push(binary[at++])
    let size = 0
    for (let shift = 0; ; shift += 7) {
      const byte = binary[at++]
      size |= (byte & 127) << shift
      if (byte < 128) break
    }
    at += size
  }
  return ids
}

/** @type {(entry: string) => Promise<Uint8Array>} */
async function compile(entry) {
  const { default: asc } = await import('assemblyscript/asc')
  const name = relative(root, entry)
  let binary
  const { error, stderr } = await asc.main([name, '--baseDir', root, '--outFile', 'kernel.wasm', ...FLAGS], {
    writeFile: (file, contents) => {
      if (file.endsWith('.wasm')) binary = contents
    },
  })
  if (error) throw new Error(`${name} does not compile:\n${stderr}`)
  if (sectionIds(binary).includes(DATA_SECTION)) {
    throw new Error(
      `${name} has static data, which would overwrite other kernels in the shared memory. ` +
        'Remove its strings, arrays, allocations and table-based Math calls; pass tables in by address.',
    )
  }
  return binary
}

/** @type {(folder: string, file: string) => Promise<void>} */
async function build(folder, file) {
  const entry = join(folder, 'kernels', file)
  const name = file.replace('.kernel.ts', '')
  const output = join(folder, 'src', 'generated', `${name}.generated.ts`)
  const digest = createHash('sha256').update(readFileSync(script))
  for (const text of sourcesOf(entry).values()) digest.update(text)
  const header = `// Built from kernels/${file} (${digest.digest('hex').slice(0, 16)}). Do not edit.\n`
  if (existsSync(output) && readFileSync(output, 'utf8').startsWith(header)) return
  console.error(`Building ${relative(root, entry)}`)
  const base64 = Buffer.from(await compile(entry)).toString('base64')
  const body = `export default { name: '${name}', base64: '${base64}' as string }\n`
  mkdirSync(dirname(output), { recursive: true })
  writeFileSync(`${output}.${process.pid}`, header + body)
  renameSync(`${output}.${process.pid}`, output)
}

/**
 * Builds the kernels that are out of date, and throws one error that lists all that do not compile.
 * @param {string[]} packages
 * @returns {Promise<void>}
 */
export async function buildKernels(packages = readdirSync(join(root, 'packages'))) {
  const failures = []
  for (const name of packages) {
    const folder = join(root, 'packages', name)
    if (!existsSync(join(folder, 'kernels'))) continue
    for (const file of readdirSync(join(folder, 'kernels')).filter((each) => each.endsWith('.kernel.ts'))) {
      await build(folder, file).catch((error) => failures.push(error.message))
    }
  }
  if (failures.length > 0) throw new Error(failures.join('\n'))
}

if (realpathSync(process.argv[1]) === script) {
  await buildKernels(process.argv.length > 2 ? process.argv.slice(2) : undefined).catch((error) => {
    console.error(error.message)
    process.exitCode = 1
  })
}
