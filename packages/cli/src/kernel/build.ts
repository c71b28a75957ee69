import { basename, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { MurmuraError } from '@murmura/ecs-core/base'
import { checkWritable, readBytes, writeAtomically } from '../io/files.ts'
import { codeUrl, readManifest } from '../loader/installation.ts'
import { compileKernel } from './compile.ts'

const SUFFIX = /\.kernel\.ts$/

const outputOf = (file: string): string => file.replace(SUFFIX, '.generated.ts')

/** Writes `NAME.generated.ts` beside each kernel, once all of them have compiled. */
export async function buildKernels(files: readonly string[]): Promise<void> {
  for (const file of files) {
    if (!SUFFIX.test(file)) throw new MurmuraError(`${file} is not a kernel. A kernel's name ends in ".kernel.ts".`)
    readBytes(file)
    checkWritable(outputOf(file))
  }
  await import('assemblyscript/asc').catch((error) => {
    if (error.code !== 'ERR_MODULE_NOT_FOUND') throw error
    const version = readManifest().devDependencies.assemblyscript
    throw new MurmuraError(`Kernels need their compiler. Run: npm install --save-dev assemblyscript@${version}`)
  })
  const helpers = fileURLToPath(new URL('packages/ecs-core/kernels', codeUrl))
  const modules = new Map<string, string>()
  for (const file of files) {
    const code = await compileKernel(resolve(file), 'murmura/kit', helpers).catch((error) => {
      throw new MurmuraError(error.message)
    })
    const header = `// Built by "murmura kernel" from ${JSON.stringify(basename(file))}. Do not edit.\n`
    modules.set(outputOf(file), header + code)
  }
  for (const [output, code] of modules) {
    writeAtomically(output, code)
    console.log(`Wrote ${output}`)
  }
}
