import { entryPoints, manifest } from './checkout.ts'
import { targetOf } from './import-graph.ts'

const BRICK_PARTS = ['ecs-core', 'formats', 'fsm', 'physics', 'crowd', 'animation']

/** The packages that each package may import. `cli` may import any. */
const MAY_IMPORT: Readonly<Record<string, readonly string[]>> = {
  'ecs-core': [],
  formats: ['ecs-core'],
  trajectory: ['ecs-core', 'formats'],
  bullets: ['ecs-core', 'trajectory', 'formats'],
  compile: ['ecs-core'],
  fsm: ['ecs-core'],
  'behavior-tree': ['ecs-core', 'formats'],
  physics: ['ecs-core'],
  crowd: ['ecs-core', 'formats'],
  animation: ['ecs-core'],
  'logic-bricks': BRICK_PARTS,
  'logic-nodes': ['logic-bricks', ...BRICK_PARTS],
  render: ['ecs-core', 'animation'],
}

const CORE = 'packages/ecs-core/'
/** The folders of the core's src. Each may import itself and those before it. */
const LAYERS = ['base', 'api', 'memory', 'storage', 'runtime', 'kit', 'features']
/** The files that list what the core offers. They may import any layer, and no layer may import them. */
const CORE_LISTS = /^packages\/ecs-core\/src\/([^/]+|kit\/index\.ts)$/
const CORE_ENTRIES = ['@murmura/ecs-core', '@murmura/ecs-core/base', '@murmura/ecs-core/kit']

/** Libraries that stay behind one package. */
const LIBRARY_OWNERS: Readonly<Record<string, string>> = {
  bitecs: 'ecs-core',
  '@dimforge/rapier3d-compat': 'physics',
  acorn: 'compile',
  navcat: 'crowd',
  'clipper2-ts': 'crowd',
  '@terraformer/wkt': 'crowd',
  dxf: 'crowd',
  three: 'render',
  tweakpane: 'render',
  'd3-hierarchy': 'render',
  'd3-selection': 'render',
  'd3-zoom': 'render',
  elkjs: 'render',
  commander: 'cli',
  esbuild: 'cli',
  tinypool: 'cli',
  bullmq: 'cli',
  ioredis: 'cli',
  'd3-scale': 'cli',
  '@resvg/resvg-js': 'cli',
}

/** It starts threads in Node as well as in browsers, and asks for Node's module only at run time. */
const THREAD_LAUNCHER = 'packages/ecs-core/src/memory/threads/launch.ts'

function libraryProblem(specifier: string): string | undefined {
  const library = libraryOf(specifier)
  if (library in manifest.dependencies || library in manifest.peerDependencies) return undefined
  return `${library} is not among the root's dependencies, so an install would lack it`
}

function libraryOf(specifier: string): string {
  return specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/')
}

function packageProblem(name: string, specifier: string, target: string | undefined): string | undefined {
  if (target !== undefined) {
    return target.startsWith(`packages/${name}/src/`) ? undefined : "a relative import must stay in the package's src"
  }
  if (specifier.startsWith('node:')) return name === 'cli' ? undefined : 'only cli may import from Node'
  if (specifier.startsWith('@murmura/')) {
    if (name === 'cli' || MAY_IMPORT[name]?.includes(specifier.split('/')[1])) return undefined
    return `${name} may import ${MAY_IMPORT[name]?.join(', ') || 'no other package'}`
  }
  const owner = LIBRARY_OWNERS[libraryOf(specifier)] ?? name
  return owner === name ? libraryProblem(specifier) : `only ${owner} may import it`
}

function outsiderProblem(file: string, specifier: string, target: string | undefined): string | undefined {
  const isOurs = /^@?murmura(\/|$)/.test(specifier) || target?.startsWith('packages/')
  if (isOurs)
    return entryPoints.has(specifier) ? undefined : 'only public entry points, such as murmura/fsm, may be used'
  if (!file.startsWith('demos/scenarios/')) return undefined
  if (specifier.startsWith('node:')) return 'scenarios must also run in a browser'
  if (target === undefined) return libraryProblem(specifier)
  return target.startsWith('demos/scenarios/') ? undefined : 'only demos/scenarios is part of an install'
}

/** Why `file` (a path from the root) may not import `specifier`, or nothing if it may. */
export function importProblem(file: string, specifier: string): string | undefined {
  if (file === THREAD_LAUNCHER && specifier === 'node:worker_threads') return undefined
  const target = targetOf(file, specifier)
  const [folder, name] = file.split('/')
  return folder === 'packages' ? packageProblem(name, specifier, target) : outsiderProblem(file, specifier, target)
}

function layerProblem(file: string, target: string): string | undefined {
  if (CORE_LISTS.test(file)) return undefined
  if (CORE_LISTS.test(target)) return 'a layer must import the file that declares a name, not an entry point'
  // The built kernels count as part of memory/.
  const [from, to] = [file, target].map((path) => path.split('/')[3].replace('generated', 'memory'))
  if (!LAYERS.includes(from)) return `${from}/ is not one of the core's layers, which are ${LAYERS.join(', ')}`
  const allowed = LAYERS.slice(0, LAYERS.indexOf(from) + 1)
  return allowed.includes(to) ? undefined : `${from}/ may import only ${allowed.join(', ')}`
}

/** Why an import breaks the core's layers or reaches into the core, or nothing. Tests and scripts are held to it too. */
export function coreProblem(file: string, specifier: string): string | undefined {
  const target = targetOf(file, specifier)
  if (file.startsWith(CORE)) return file.startsWith(`${CORE}src/`) && target ? layerProblem(file, target) : undefined
  const reachesIn = target?.startsWith(`${CORE}src/`)
    ? !/src\/(base\/|kit\/)?index\.ts$/.test(target)
    : specifier.startsWith('@murmura/ecs-core') && !CORE_ENTRIES.includes(specifier)
  return reachesIn ? 'only the public entry, base and kit of the core may be used' : undefined
}

// In two pieces, so that this file passes.
const ENGINE_ACCESS = `engine${'Of'}`

/** Why a file may not hold this text, or nothing. */
export function textProblem(file: string, text: string): string | undefined {
  if (file.startsWith(CORE) || !new RegExp(`\\b${ENGINE_ACCESS}\\b`).test(text)) return undefined
  return `names ${ENGINE_ACCESS}, which is the core's own. Use murmura/kit`
}
