// `npm run pin` rewrites test/pinned-hashes.json, and writes a save for each scenario or frozen world that has none.
import { existsSync, writeFileSync } from 'node:fs'
import { relative } from 'node:path'
import { saveWorld } from 'murmura'
import { root } from './checkout.ts'
import { type Pins, writePins } from './pins/pin-file.ts'
import { finalHash, hasWalkers, resume, SAVE_TICK, startSmall } from './pins/runs.ts'
import { type Subject, subjects } from './pins/subjects.ts'

async function writeFirstSave({ scenario, saveFile }: Subject): Promise<void> {
  const world = await startSmall(scenario)
  world.step(SAVE_TICK)
  // "wx" refuses to overwrite: a save is evidence of what an earlier version wrote.
  writeFileSync(saveFile, saveWorld(world), { flag: 'wx' })
  world.dispose()
  console.log(`Wrote ${relative(root, saveFile)}`)
}

const pins: Pins = { scenarios: {}, saves: {} }
for (const subject of await subjects()) {
  if (!existsSync(subject.saveFile)) await writeFirstSave(subject)
  if (subject.isBundled) pins.scenarios[subject.name] = finalHash(await startSmall(subject.scenario))
  if (!hasWalkers(subject)) pins.saves[subject.name] = finalHash(await resume(subject))
}
writePins(pins)
console.log('Wrote test/pinned-hashes.json. If it has changed, say why in the commit.')
