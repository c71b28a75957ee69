// Compiles each packages/*/kernels/NAME.kernel.ts and embeds it as packages/*/src/generated/NAME.generated.ts.
// Usage: node scripts/build-kernels.mjs [PACKAGE...]
import { createHash } from 'node:crypto'
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join, relative, resolve } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'

const script = fileURLToPath(import.meta.url)
const root = resolve(dirname(script), '..')
const compilerFolder = join(root, 'packages', 'cli', 'src', 'kernel')
let compiler

/** @type {(file: string, found?: Map<string, string>) => Map<string, string>} */
function sourcesOf(file, found = new Map()) {
  if (found.has(file)) return found
  const text = readFileSync(file, 'utf8')
  found.set(file, text)
  for (const [, path] of text.matchAll(/from '(\.[^']+?)(?:\.ts)?'/g))
    sourcesOf(resolve(dirname(file), `${path}.ts`), found)
  return found
}

/**
 * The code behind `murmura kernel`. It is bundled, since the loader of TypeScript needs the kernels.
 * @returns {Promise<typeof import('../packages/cli/src/kernel/compile.ts')>}
 */
async function loadCompiler() {
  const { build } = await import('esbuild')
  const outfile = join(root, '.cache', `kernel-compiler-${process.pid}.mjs`)
  const entryPoints = [join(compilerFolder, 'compile.ts')]
  await build({ entryPoints, outfile, bundle: true, packages: 'external', platform: 'node', format: 'esm' })
  return import(pathToFileURL(outfile).href).finally(() => rmSync(outfile))
}

/** @type {(folder: string, file: string) => Promise<void>} */
async function build(folder, file) {
  const entry = join(folder, 'kernels', file)
  const name = file.replace('.kernel.ts', '')
  const output = join(folder, 'src', 'generated', `${name}.generated.ts`)
  const digest = createHash('sha256').update(readFileSync(script))
  for (const text of sourcesOf(entry, sourcesOf(join(compilerFolder, 'compile.ts'))).values()) digest.update(text)
  const header = `// Built from kernels/${file} (${digest.digest('hex').slice(0, 16)}). Do not edit.\n`
  if (existsSync(output) && readFileSync(output, 'utf8').startsWith(header)) return
  console.error(`Building ${relative(root, entry)}`)
  compiler ??= await loadCompiler()
  const kit = folder.endsWith('ecs-core') ? '../memory/struct.ts' : '@murmura/ecs-core/kit'
  const body = await compiler.compileKernel(entry, kit, join(root, 'packages', 'ecs-core', 'kernels'))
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
