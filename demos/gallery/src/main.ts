import { Position, startScenario } from 'murmura'
import { DEMOS, type Demo, PLAYABLE } from './catalogue.ts'
import { demoOfFile } from './dropped-file.ts'
import { byId, complain, make, say, toggle } from './page.ts'
import { Player } from './player.ts'
import { showSource } from './source.ts'

const player = new Player()
const count = byId<HTMLInputElement>('count')
const exits = byId<HTMLInputElement>('exits')
const threads = byId<HTMLSelectElement>('threads')
const links = DEMOS.map(({ name }) =>
  make('a', { href: `#${name}` }, name, PLAYABLE.has(name) ? make('small', {}, 'play') : ''),
)
let current: Demo = DEMOS[0]
let starts = 0

/** Shows a demo, with its own count unless one is given. */
async function show(demo: Demo, wantedCount?: number): Promise<void> {
  const start = ++starts
  const isWanted = (): boolean => start === starts
  if (demo !== current) exits.value = ''
  current = demo
  player.stop()
  say('Starting…')
  document.title = `${demo.name} · Murmura`
  byId('name').textContent = demo.name
  byId('description').textContent = ''
  for (const link of links) link.ariaCurrent = link.hash === `#${demo.name}` ? 'page' : null
  if (!byId('source').hidden) showSource(demo)
  try {
    const [scenario, looks = {}] = await Promise.all([demo.load(), demo.looks?.()])
    if (!isWanted()) return
    const usual = scenario.params.count as number | undefined
    const choices = [0.01, 0.1, 0.5, 1, 2, 5].map((factor) => Math.ceil((usual ?? 0) * factor))
    byId('description').textContent = scenario.description ?? ''
    byId('count-label').hidden = usual === undefined
    byId('exits-label').hidden = scenario.params.exits === undefined
    byId('counts').replaceChildren(...[...new Set(choices)].map((value) => make('option', { value: String(value) })))
    count.value = String(wantedCount ?? usual ?? '')
    await player.start(
      scenario,
      looks,
      {
        ...(usual !== undefined && { count: wantedCount ?? usual }),
        ...(scenario.params.exits !== undefined && { exits: exits.value }),
      },
      Number(threads.value),
      isWanted,
    )
    if (isWanted()) say()
  } catch (error) {
    if (!isWanted()) return
    player.stop()
    complain(error)
  }
}

/** The address holds the demo and its count: `#crowd?count=5000`. */
function followAddress(): void {
  const [name, query] = location.hash.slice(1).split('?')
  const wanted = new URLSearchParams(query).get('count')
  void show(DEMOS.find((demo) => demo.name === name) ?? DEMOS[0], wanted ? Number(wanted) : undefined)
}

function restart(): void {
  if (!byId<HTMLFormElement>('settings').reportValidity()) return
  const wanted = count.value === '' ? undefined : count.valueAsNumber
  if (DEMOS.includes(current)) history.replaceState(null, '', `#${current.name}${wanted ? `?count=${wanted}` : ''}`)
  ;(document.activeElement as HTMLElement | null)?.blur()
  void show(current, wanted)
}

function openFile(file: File | undefined): void {
  document.body.classList.remove('dragging')
  if (file === undefined) return
  history.replaceState(null, '', '#')
  void show(demoOfFile(file))
}

const threadChoices = [1, 2, 4, 8].filter(
  (each) => each === 1 || (crossOriginIsolated && each <= navigator.hardwareConcurrency),
)
threads.append(...threadChoices.map((each) => make('option', {}, String(each))))
threads.disabled = threadChoices.length === 1
if (!crossOriginIsolated) threads.title = 'One thread only, since this page is not cross-origin isolated.'
byId('demos').append(...links)

toggle('show-inspector', innerWidth > 1100, (pressed) => player.inspect(pressed))
toggle('show-source', false, (pressed) => {
  byId('source').hidden = !pressed
  if (pressed) showSource(current)
})
byId('settings').addEventListener('submit', (event) => {
  event.preventDefault()
  restart()
})
for (const setting of [count, exits, threads]) setting.addEventListener('change', restart)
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
  event.preventDefault()
  openFile(event.dataTransfer?.files[0])
})
addEventListener('hashchange', followAddress)
followAddress()

// For tinkering in the console: `murmura.player.world`.
Object.assign(globalThis, { murmura: { player, demos: DEMOS, Position, startScenario } })
