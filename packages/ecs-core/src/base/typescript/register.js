// Importing this file teaches the thread to load TypeScript. It and its hooks are JavaScript, since nothing loads before them.
import module from 'node:module'
import { load, resolve } from './hooks.js'

// Earlier releases have `registerHooks` too, but there it breaks CommonJS files when another tool has called `register`.
const SOUND_SINCE = { 22: '22.22.3', 23: '24', 24: '24.11.1', 25: '25.1' }
const version = process.versions.node
const isSound = version.localeCompare(SOUND_SINCE[Number.parseInt(version, 10)] ?? '', 'en', { numeric: true }) >= 0

if (module.registerHooks && isSound) module.registerHooks({ load, resolve })
else module.register('./hooks.js', import.meta.url)
process.setSourceMapsEnabled(true)
