import { posix } from 'node:path'
import { entryPoints, manifest } from './checkout.ts'

const BRICK_PARTS = ['ecs-core', 'formats', 'fsm', 'physics', 'crowd', 'animation']

/** The packages that each package may import. `cli` may import any. */
const MAY_IMPORT: Readonly<Record<string, readonly string[]>> = {
  'ecs-core': [],
  formats: ['ecs-core'],
  trajectory: ['ecs-core', 'formats'],
  bullets: ['ecs-core', 'trajectory', 'formats'],
  fsm: ['ecs-core'],
  'behavior-tree': ['ecs-core', 'formats'],
  physics: ['ecs-core'],
  crowd: ['ecs-core', 'formats'],
  animation: ['ecs-core'],
  'logic-bricks': BRICK_PARTS,
  'logic-nodes': ['logic-bricks', ...BRICK_PARTS],
  render: ['ecs-core'],
}

/** Libraries that stay behind one package. */
const LIBRARY_OWNERS: Readonly<Record<string, string>> = {
  bitecs: 'ecs-core',
  '@dimforge/rapier3d-compat': 'physics',
  navcat: 'crowd',
  'clipper2-ts': 'crowd',
  '@terraformer/wkt': 'crowd',
  dxf: 'crowd',
  three: 'render',
  tweakpane: 'render',
  commander: 'cli',
  esbuild: 'cli',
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
  const target = specifier.startsWith('.') ? posix.join(posix.dirname(file), specifier) : undefined
  const [folder, name] = file.split('/')
  return folder === 'packages' ? packageProblem(name, specifier, target) : outsiderProblem(file, specifier, target)
}
