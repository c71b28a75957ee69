// `npm start`: runs the flagship scenarios and draws each into out/. Arguments are passed on to `murmura run`.
import { spawnSync } from 'node:child_process'
import { join, relative } from 'node:path'
import { bundledScenarios } from '../packages/cli/src/loader/bundled.ts'
import { root } from './checkout.ts'

const command = [...process.execArgv, join(root, 'packages/cli/src/bin.ts'), 'run']

for (const name of ['bullet-hell', 'crowd', 'horde'].filter((each) => bundledScenarios().has(each))) {
  const picture = relative('.', join(root, 'out', `${name}.png`))
  const parameters = [name, '--picture', picture, ...process.argv.slice(2)]
  const { status } = spawnSync(process.execPath, [...command, ...parameters], { stdio: 'inherit' })
  if (status !== 0) process.exit(status ?? 1)
  console.error()
}
console.error('Next: `npm run sim -- --help` lists the scenarios and their flags.')
