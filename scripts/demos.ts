// `npm run demos` serves the gallery. Arguments go to vite: `npm run demos -- build` writes a static one to out/gallery.
import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { root, tool } from './checkout.ts'

const command = [tool('vite'), ...process.argv.slice(2), '--config', join(root, 'demos/gallery/vite.config.ts')]
process.exitCode = spawnSync(process.execPath, command, { stdio: 'inherit' }).status ?? 1
