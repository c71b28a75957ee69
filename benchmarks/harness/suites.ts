import { readdirSync } from 'node:fs'
import type { Case } from '../suite.ts'

const folder = new URL('../suites/', import.meta.url)

export function suiteNames(): string[] {
  const files = readdirSync(folder).filter((file) => file.endsWith('.ts'))
  return files.map((file) => file.slice(0, -'.ts'.length)).sort()
}

export async function loadSuite(name: string): Promise<readonly Case[]> {
  const module: { default: readonly Case[] } = await import(new URL(`${name}.ts`, folder).href)
  return module.default
}
