import { cpSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createServer } from 'vite'
import { expect, onTestFinished, test } from 'vitest'
import { entryPoints, root } from '../scripts/checkout.ts'
import { launchBrowser, noBrowser } from './support/browser.ts'
import { folderWith } from './support/node.ts'

/** One kind of definition to a module, beside the starter's own. `probe` tells the test what the world holds. */
const MODULES = {
  'src/mood.ts': `import { component, f32 } from 'murmura'
export const Mood = component('Mood', { cheer: f32(1) })`,
  'src/blink.ts': `import { machine } from 'murmura/fsm'
export const Blink = machine('Blink', { states: { Dim: { maxActive: 0.1, timeout: 'Bright' }, Bright: {} } })`,
  'src/mind.ts': `import { action, behaviorTree, idle, sequence } from 'murmura/behavior-tree'
import { Mood } from './mood.ts'
const cheer = (value) => action('cheer', (world) => (e) => world.set(e, Mood, { cheer: value }))
export const Mind = behaviorTree('Mind', sequence(cheer(2), idle()))`,
}
const ADDITIONS = [
  ['count: 20_000', 'count: 20'],
  ['plugins: [motion()]', 'plugins: [motion(), stateMachines(), behaviorTrees()]'],
  [
    'const random =',
    `const pet = world.spawn(Mood, Blink, Mind)
    world.onTick(() => {
      const names = world.componentsOf(pet).map(({ name }) => name)
      globalThis.probe = { tick: world.tick, names, mood: world.get(pet, Mood), lamp: world.get(1, Velocity).x }
    })
    const random =`,
  ],
  [
    'export const Lamp',
    `import { behaviorTrees } from 'murmura/behavior-tree'
import { stateMachines } from 'murmura/fsm'
import { Blink } from './blink.ts'
import { Mind } from './mind.ts'
import { Mood } from './mood.ts'
export const Lamp`,
  ],
]

async function serveStarter() {
  const folder = folderWith(MODULES)
  cpSync(join(root, 'starter'), folder, { recursive: true })
  const edit = (file, from, to) => {
    const text = readFileSync(join(folder, 'src', file), 'utf8')
    expect(text).toContain(from)
    writeFileSync(join(folder, 'src', file), text.replace(from, to))
  }
  for (const [from, to] of ADDITIONS) edit('scenario.ts', from, to)
  const server = await createServer({
    root: folder,
    configFile: false,
    logLevel: 'silent',
    resolve: { alias: [...entryPoints].map(([name, file]) => ({ find: new RegExp(`^${name}$`), replacement: file })) },
    server: { host: '127.0.0.1', port: 0, fs: { allow: [folder, root] } },
  })
  onTestFinished(() => server.close())
  await server.listen()
  const browser = await launchBrowser()
  onTestFinished(() => browser.close())
  const page = await browser.newPage({ viewport: { width: 800, height: 400 } })
  await page.goto(server.resolvedUrls.local[0], { timeout: 90_000 })
  return { page, edit }
}

test.skipIf(noBrowser)(
  'a served starter keeps its world through edits of a system, a component, a machine and a tree',
  async () => {
    const { page, edit } = await serveStarter()
    const soon = (read) => expect.poll(read, { timeout: 60_000 })
    const probe = () => page.evaluate('globalThis.probe')
    const shown = (selector) => soon(() => page.textContent(selector))
    let tick = 0
    /** Waits until the world holds these values, and has run on from where it was. */
    const goesOn = async (wanted) => {
      await soon(probe).toMatchObject(wanted)
      const now = (await probe()).tick
      expect(now).toBeGreaterThanOrEqual(tick)
      await soon(async () => (await probe()).tick).toBeGreaterThan(now + 10)
      tick = (await probe()).tick
      expect(await probe()).toMatchObject(wanted)
    }

    await goesOn({ lamp: 0, mood: { cheer: 2 }, names: expect.arrayContaining(['Blink.Bright']) })
    await shown('#controls').toBe('Arrow keys: Move the lamp')
    await page.evaluate('globalThis.samePage = true')

    edit('scenario.ts', '8 * world.input.value(Across)', '0.5')
    await goesOn({ lamp: 0.5 })
    edit('mood.ts', 'cheer: f32(1)', 'cheer: f32(1), zest: f32(7)')
    await goesOn({ mood: { cheer: 2, zest: 7 } })
    edit('blink.ts', 'states: {', 'states: { Off: {},')
    await goesOn({ names: expect.arrayContaining(['Blink.Off']) })
    await shown('#notes').toContain('machine "Blink" has changed')
    edit('mind.ts', 'cheer(2),', 'cheer(3), cheer(4),')
    await goesOn({ mood: { cheer: 4 } })

    for (const [file, good, bad, message] of [
      ['mood.ts', 'f32(7)', 'f32(7 +)', 'mood.ts'],
      ['blink.ts', "timeout: 'Bright'", "timeout: 'Brihgt'", 'Did you mean "Bright"?'],
      ['scenario.ts', '= 0.5', '= missing', 'System "steer" failed'],
    ]) {
      edit(file, good, bad)
      await shown('#error').toContain(message)
      await goesOn({ lamp: 0.5, mood: { cheer: 4, zest: 7 } })
      edit(file, bad, good)
      await shown('#error').toBe('')
    }
    await goesOn({ lamp: 0.5 })
    expect([await page.evaluate('globalThis.samePage'), await page.locator('main canvas').count()]).toEqual([true, 1])

    await page.click('#restart')
    await soon(async () => (await probe()).tick).toBeLessThan(tick)
  },
  300_000,
)
