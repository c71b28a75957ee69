// npm's `prepare`: builds dist/ for `npm pack` and for an install from a git URL. Neither has pnpm or workspace links.
import { spawnSync } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join, posix, relative, sep } from 'node:path'
import { buildKernels } from './build-kernels.mjs'
import { ensureInstalled, root } from './workspace.mjs'

const dist = join(root, 'dist')
const compiler = join(root, 'node_modules', 'typescript', 'bin', 'tsc')
const packages = readdirSync(join(root, 'packages'))
const shipped = [...packages.map((name) => `packages/${name}/src`), 'demos/scenarios']
/** The source file behind each name by which the packages import each other. */
const packageEntries = new Map(
  packages.flatMap((folder) => {
    const { name, exports } = JSON.parse(readFileSync(join(root, 'packages', folder, 'package.json'), 'utf8'))
    return Object.entries(exports).map(([entry, file]) => [
      posix.join(name, entry),
      posix.join('packages', folder, file),
    ])
  }),
)

/**
 * An install started inside a clone serves development, which runs from source.
 * @returns {boolean}
 */
function isDevelopmentInstall() {
  const { npm_command: command, INIT_CWD: startedIn } = process.env
  if (startedIn === undefined || ['pack', 'publish', 'run', 'run-script'].includes(command)) return false
  return existsSync(join(root, '.git')) && `${startedIn}${sep}`.startsWith(`${root}${sep}`)
}

/** @returns {void} */
function compile() {
  const paths = { murmura: ['../packages/ecs-core/src/index.ts'], 'murmura/*': ['../packages/*/src/index.ts'] }
  for (const [specifier, source] of packageEntries) paths[specifier] = [`../${source}`]
  const emit = { noEmit: false, declaration: true, rewriteRelativeImportExtensions: true }
  const config = {
    extends: '../tsconfig.json',
    compilerOptions: { ...emit, rootDir: '..', outDir: '../dist', paths },
    include: shipped.map((folder) => `../${folder}`),
  }
  const configFile = join(root, '.cache', 'tsconfig.dist.json')
  mkdirSync(dirname(configFile), { recursive: true })
  writeFileSync(configFile, JSON.stringify(config))
  const { status } = spawnSync(process.execPath, [compiler, '-p', configFile], { stdio: ['ignore', 2, 2] })
  if (status !== 0) throw new Error('The build failed: see the type errors above.')
}

/**
 * Points imports of sibling packages, and the URLs of workers, at the built files.
 * @param {string} file A path inside dist/, with forward slashes.
 * @returns {void}
 */
function link(file) {
  const linked = readFileSync(join(dist, file), 'utf8')
    .replace(/(?<=(?:from |import ?\(?)['"])@murmura\/[\w/-]+/g, (specifier) =>
      posix.relative(posix.dirname(file), packageEntries.get(specifier).replace(/ts$/, 'js')),
    )
    .replace(/(?<=new URL\(\s*['"]\.[^'"]+)\.ts(?=['"],\s*import\.meta\.url)/g, '.js')
  writeFileSync(join(dist, file), linked)
}

/** @returns {Promise<void>} */
async function buildDist() {
  if (!existsSync(compiler)) await ensureInstalled()
  await buildKernels()
  rmSync(dist, { recursive: true, force: true })
  compile()
  for (const file of readdirSync(dist, { recursive: true })) {
    if (/\.(js|d\.ts)$/.test(file)) link(file.replaceAll(sep, '/'))
  }
  for (const folder of shipped.map((each) => join(root, each)).filter(existsSync)) {
    cpSync(folder, join(dist, relative(root, folder)), { recursive: true, filter: (path) => !path.endsWith('.ts') })
  }
  // `murmura kernel` compiles these into other people's kernels.
  for (const name of ['kernel', 'lanes', 'math']) {
    const file = `packages/ecs-core/kernels/${name}.ts`
    cpSync(join(root, file), join(dist, file))
  }
}

if (!isDevelopmentInstall()) {
  await buildDist().catch((error) => {
    console.error(error.message)
    process.exitCode = 1
  })
}
