import { transform } from 'esbuild'
import { minify } from 'terser'
import { minifySync } from 'vite'
import { hashAfter } from './arena.ts'
import { randomProgram } from './random-programs.ts'

export const MINIFIERS: Record<string, (code: string) => Promise<string>> = {
  esbuild: async (code) => (await transform(code, { minify: true, keepNames: true })).code,
  terser: async (code) => (await minify(code, { compress: { passes: 2 } })).code!,
  oxc: async (code) => minifySync('program.js', code).code,
}

/** The functions that some code hands to `keep`. */
export function keptBy(code: string): any[] {
  let kept: any[] = []
  new Function('keep', code)((...functions: any[]) => {
    kept = functions
  })
  return kept
}

/** Throws if a minifier changes the result of a random program. */
export async function checkMinified(seed: number) {
  const { step, helper } = randomProgram(seed)
  const code = `keep(${step}, ${helper})`
  const hashOf = (text: string) => hashAfter(seed, ...(keptBy(text) as [any, any]))
  const expected = await hashOf(code)
  for (const [name, minifier] of Object.entries(MINIFIERS)) {
    const minified = await minifier(code)
    const hash = await hashOf(minified).catch(String)
    if (hash !== expected) throw new Error(`Seed ${seed} gives ${hash} after ${name}.\n${code}\n${minified}`)
  }
}
