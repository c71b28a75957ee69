import { type Params, Position, startScenario } from 'murmura'
import { DEMOS, type Demo, PLAYABLE } from './catalogue.ts'
import { closeDrawing, diagramsOfFile, drawFile } from './drawn-file.ts'
import { demoOfFile } from './dropped-file.ts'
import { byId, complain, make, say, toggle } from './page.ts'
import { Player } from './player.ts'
import { planRun, type Run, readSave, type Save, startWorld } from './run.ts'
import { Settings } from './settings.ts'
import { showSource } from './source.ts'

const player = new Player(openFile)
const settings = new Settings(restart)
const links = DEMOS.map(({ name }) =>
  make('a', { href: `#${name}` }, name, PLAYABLE.has(name) ? make('small', {}, 'play') : ''),
)
/** The demos of dropped files, by the name that their saves have. */
const dropped = new Map<string, Demo>()
let headed: Demo = DEMOS[0]
let starts = 0
let starting: Promise<void> = Promise.resolve()

function showHeading(demo: Demo, description = ''): void {
  if (demo !== headed && !byId('source').hidden) showSource(demo)
  headed = demo
  document.title = `${demo.name} · Murmura`
  byId('name').textContent = demo.name
  byId('description').textContent = description
  for (const link of links) link.ariaCurrent = link.hash === `#${demo.name}` ? 'page' : null
  links[DEMOS.indexOf(demo)]?.scrollIntoView({ block: 'nearest', inline: 'nearest' })
}

function present(run: Run): void {
  const { demo, scenario, save } = run
  const origin = save && `Loaded from ${save.file}, at tick ${save.info.tick}.`
  showHeading(demo, [scenario.description, origin].filter(Boolean).join(' '))
  settings.show(run)
  settings.writeAddress(run)
}

/** Starts a run, if the plan gives one. Whatever is playing goes on until the new world is ready, and stays if that fails. */
async function start(plan: () => Promise<Run | undefined>): Promise<void> {
  const turn = ++starts
  const isWanted = (): boolean => turn === starts
  say('Starting…')
  try {
    const run = await plan()
    if (!isWanted()) return
    if (run === undefined) return say()
    closeDrawing()
    if (player.run === undefined) present(run)
    // A floor plan may need exits or a lower count before it can start.
    else if ('exits' in run.params) settings.show(run)
    const world = await startWorld(run, settings.threads)
    if (!isWanted()) return world.dispose()
    if (!DEMOS.includes(run.demo)) dropped.set(run.scenario.name, run.demo)
    present(run)
    player.play(run, world)
    say()
  } catch (error) {
    if (!isWanted()) return
    if (player.stage === undefined) player.stop()
    complain(error, () => player.run && settings.show(player.run))
  }
}

function restart(demo: Demo, changed: Params): void {
  closeDrawing()
  // Two large worlds at once may not fit, and a bundled demo can be trusted to start.
  if (DEMOS.includes(demo)) {
    player.stop()
    if (demo !== headed) showHeading(demo)
  }
  starting = start(() => planRun(demo, changed))
}

/** A save opens its own demo and parameters. One that names none is tried in the demo that is playing. */
function planSave(save: Save): Promise<Run> {
  const { name, params = player.run?.params ?? {} } = save.info.scenario ?? {}
  const demo = name === undefined ? headed : (DEMOS.find((each) => each.name === name) ?? dropped.get(name))
  if (demo !== undefined) return planRun(demo, params, save)
  throw new Error(
    `${save.file} is from the scenario "${name}", which is not one of these demos. ` +
      'If that is a floor plan, pattern or trajectory, drop its file first. Otherwise load it in its own page.',
  )
}

function openFile(file: File | undefined): void {
  if (file === undefined) return
  const plan = async (): Promise<Run | undefined> => {
    const save = await readSave(file)
    if (save) return planSave(save)
    const diagrams = await diagramsOfFile(file)
    if (diagrams === undefined) return planRun(demoOfFile(file), {})
    await drawFile(file.name, diagrams, player.world)
    return undefined
  }
  // A demo that is on its way must be there to fall back on.
  starting = starting.then(() => start(plan))
}

byId('demos').append(...links)
toggle('show-inspector', innerWidth > 1100, (pressed) => player.inspect(pressed))
toggle('show-source', false, (pressed) => {
  byId('source').hidden = !pressed
  if (pressed) showSource(headed)
})
// After a click with the pointer, the keys go to what is on the screen. Someone who is tabbing keeps their place.
addEventListener('click', ({ target, detail }) => {
  const control = (target as Element).closest<HTMLElement>('#bar button, #demos a, #files button')
  if (control?.closest('#demos')) closeDrawing()
  if (control === null || detail === 0) return
  control.blur()
  byId('source').focus({ preventScroll: true })
})
byId('file').addEventListener('change', ({ target }) => {
  openFile((target as HTMLInputElement).files?.[0])
  Object.assign(target as HTMLInputElement, { value: '' }).blur()
})
addEventListener('dragover', (event) => {
  event.preventDefault()
  document.body.classList.add('dragging')
})
addEventListener('dragleave', () => document.body.classList.remove('dragging'))
addEventListener('drop', (event) => {
  document.body.classList.remove('dragging')
  // The inspector has taken it.
  if (event.defaultPrevented) return
  event.preventDefault()
  openFile(event.dataTransfer?.files[0])
})
addEventListener('hashchange', () => restart(...settings.readAddress()))
restart(...settings.readAddress())

// For tinkering in the console: `murmura.player.world`.
Object.assign(globalThis, { murmura: { player, demos: DEMOS, Position, startScenario } })
