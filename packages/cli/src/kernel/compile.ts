// The project's own build loads this folder before any kernel exists, so it imports nothing of the core.
import { existsSync, readFileSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import type { Program } from 'assemblyscript'
import { bindingsOf } from './bindings.ts'

const DATA_SECTION = 11
const FLAGS = [
  ...['-O3', '--noAssert', '--runtime', 'stub', '--use', 'abort=', '--enable', 'simd,threads', '--noColors'],
  ...['--importMemory', '--noExportMemory', '--sharedMemory', '--initialMemory', '1', '--maximumMemory', '65536'],
  // Folds `address + 16` into the loads and stores of inlined helpers, whose own offsets must be literals.
  ...['--runPasses', 'optimize-added-constants-propagate,simplify-locals,vacuum'],
  // That classes are not WebAssembly exports. They are exported for the bindings.
  ...['--disableWarning', '235'],
]

function hasStaticData(binary: Uint8Array): boolean {
  for (let at = 8; at < binary.length; ) {
    if (binary[at++] === DATA_SECTION) return true
    let size = 0
    for (let shift = 0, byte = 128; byte >= 128; shift += 7) {
      byte = binary[at++]
      size |= (byte & 127) << shift
    }
    at += size
  }
  return false
}

/**
 * Compiles a kernel to the text of a TypeScript module. That imports `Struct` from `kit`, and the kernel finds
 * `murmura/kernel` in the folder `helpers`.
 */
export async function compileKernel(file: string, kit: string, helpers: string): Promise<string> {
  const { default: asc } = await import('assemblyscript/asc')
  let binary = new Uint8Array(0)
  let program!: Program
  const transform = {
    afterInitialize(initialized: Program): void {
      program = initialized
    },
  }
  const { error, stderr } = await asc.main([basename(file), '--baseDir', dirname(file), '-o', 'out.wasm', ...FLAGS], {
    transforms: [transform as never],
    readFile(name, folder) {
      const helper = /node_modules[\\/]murmura[\\/](\w+\.ts)$/.exec(name)?.[1]
      const path = helper === undefined ? resolve(folder, name) : join(helpers, helper)
      return name.endsWith('.ts') && existsSync(path) ? readFileSync(path, 'utf8') : null
    },
    writeFile(name, contents) {
      if (name.endsWith('.wasm')) binary = Uint8Array.from(contents as Uint8Array)
    },
  })
  if (error) throw new Error(`${file} does not compile:\n${stderr.toString() || error.message}`)
  if (hasStaticData(binary)) {
    throw new Error(
      `${file} has static data, which would overwrite other kernels in the shared memory. ` +
        'Remove its strings, arrays, allocations and table-based Math calls; pass tables in by address.',
    )
  }
  const module = new WebAssembly.Module(binary)
  const wanted = WebAssembly.Module.imports(module).find(({ kind }) => kind !== 'memory')
  if (wanted)
    throw new Error(`${file} imports "${wanted.name}", but a kernel gets only memory. Pass it a value instead.`)
  const memory = new WebAssembly.Memory({ initial: 1, maximum: 65_536, shared: true })
  const { exports } = new WebAssembly.Instance(module, { env: { memory } })
  const name = JSON.stringify(basename(file, '.kernel.ts'))
  return [
    await bindingsOf(file, program, exports, kit),
    'const kernel: { readonly name: string; readonly base64: string; readonly exports?: Exports } = {',
    `  name: ${name},\n  base64: '${Buffer.from(binary).toString('base64')}',\n}\nexport default kernel\n`,
  ].join('\n')
}
