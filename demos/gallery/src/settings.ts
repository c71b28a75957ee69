import type { Params } from 'murmura'
import { DEMOS, type Demo } from './catalogue.ts'
import { byId, make, toggled } from './page.ts'
import type { Run } from './run.ts'

const COUNT_FACTORS = [0.01, 0.1, 0.5, 1, 2, 5]
const THREAD_CHOICES = [1, 2, 4, 8].filter(
  (each) => each === 1 || (crossOriginIsolated && each <= navigator.hardwareConcurrency),
)

/** The form in the bar, and the address that keeps it over a reload: `#crowd?count=5000&threads=2`. */
export class Settings {
  private readonly form = byId<HTMLFormElement>('settings')
  private readonly count = byId<HTMLInputElement>('count')
  private readonly exits = byId<HTMLInputElement>('exits')
  private readonly threadChoice = byId<HTMLSelectElement>('threads')
  /** The demo that the fields are for. */
  private demo: Demo | undefined = undefined

  constructor(onRestart: (demo: Demo, changed: Params) => void) {
    const { form, count, exits, threadChoice } = this
    threadChoice.append(...THREAD_CHOICES.map((each) => make('option', {}, String(each))))
    threadChoice.disabled = THREAD_CHOICES.length === 1
    if (!crossOriginIsolated) threadChoice.title = 'One thread only, since this page is not cross-origin isolated.'
    const restart = (event: Event): void => {
      event.preventDefault()
      if (this.demo === undefined || !form.reportValidity()) return
      onRestart(this.demo, { exits: exits.value, ...(count.value !== '' && { count: count.valueAsNumber }) })
    }
    form.addEventListener('submit', restart)
    form.addEventListener('change', restart)
  }

  get threads(): number {
    return Number(this.threadChoice.value)
  }

  /** Takes up the address, and gives what it asks for. A link to another demo leaves the threads as they are. */
  readAddress(): [demo: Demo, changed: Params] {
    const [name, rest] = location.hash.slice(1).split('?')
    const query = new URLSearchParams(rest)
    const [count, threads] = [query.get('count'), query.get('threads')]
    if (threads) this.threadChoice.value = String(THREAD_CHOICES.findLast((each) => each <= Number(threads)) ?? 1)
    this.demo = DEMOS.find((demo) => demo.name === name) ?? DEMOS[0]
    this.count.value = count ?? ''
    return [this.demo, count ? { count: Number(count) } : {}]
  }

  writeAddress({ demo, scenario, params }: Run): void {
    const isBundled = DEMOS.includes(demo)
    const query = new URLSearchParams({
      ...(isBundled && params.count !== scenario.params.count && { count: String(params.count) }),
      ...(this.threads > 1 && { threads: String(this.threads) }),
    })
    history.replaceState(toggled, '', `#${isBundled ? demo.name : ''}${query.size > 0 ? `?${query}` : ''}`)
  }

  /** Fills the fields for a run. What a user is still typing for the same demo is left alone. */
  show({ demo, scenario, params, save }: Run): void {
    const usual = scenario.params.count as number | undefined
    const choices = new Set(COUNT_FACTORS.map((factor) => Math.ceil((usual ?? 0) * factor)))
    byId('counts').replaceChildren(...[...choices].map((value) => make('option', { value: String(value) })))
    for (const field of [this.count, this.exits]) {
      const isInUse = demo === this.demo && !save && field === document.activeElement && field.value !== ''
      byId(`${field.id}-label`).hidden = params[field.id] === undefined
      if (!isInUse) field.value = String(params[field.id] ?? '')
    }
    this.demo = demo
  }
}
