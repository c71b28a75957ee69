// Importing this file teaches the process to load TypeScript: tsx finds the files and hooks.ts compiles them.
import { register } from 'node:module'
import { fromSource } from './installation.ts'

// From source, tsx is already there: it is what loaded this file.
if (!fromSource) (await import('tsx/esm/api')).register()
register(new URL('./hooks.ts', import.meta.url))
