// Importing this file teaches the process to load TypeScript: tsx finds the files and hooks.ts compiles them.
import { register } from 'node:module'

const hooks = new URL('./hooks.ts', import.meta.url)
// From source, tsx is already there: it is what loaded this file.
if (!hooks.pathname.endsWith('.ts')) (await import('tsx/esm/api')).register()
register(hooks)
