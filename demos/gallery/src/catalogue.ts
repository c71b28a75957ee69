/// <reference types="vite/client" />
import type { Scenario } from 'murmura'
import type { Looks } from './art.ts'

/** Something that the gallery can show. */
export interface Demo {
  readonly name: string
  load(): Promise<Scenario>
  /** The models, sprites and bars to draw it with. */
  looks?(): Promise<Looks>
  /** The text of each source file, by name. */
  readonly sources: ReadonlyMap<string, () => Promise<string>>
}

const FOLDER = '../../scenarios/'
/** Those not named here come last. */
const ORDER = [
  'bullet-hell',
  'murmuration',
  'crowd',
  'horde',
  'boss',
  'boids',
  'building',
  'evacuation',
  'guards',
  'physics-yard',
  'fighter',
  'brick-arena',
  'point-and-click',
]
/** Marked in the list, before any is loaded. */
export const PLAYABLE = new Set(['bullet-hell', 'horde', 'boss', 'fighter', 'brick-arena', 'point-and-click'])

const modules = import.meta.glob<Scenario>(['../../scenarios/*.ts', '../../scenarios/*/index.ts'], {
  import: 'default',
})
const texts = import.meta.glob<string>('../../scenarios/**/*.*', { query: '?raw', import: 'default' })
const looks = import.meta.glob<() => Promise<Looks>>('./looks/*.ts', { import: 'default' })
const looksTexts = import.meta.glob<string>('./looks/*.ts', { query: '?raw', import: 'default' })
const nameOf = (path: string): string => path.slice(FOLDER.length).replace(/(\.ts|\/.*)$/, '')
const rank = ({ name }: Demo): number => (ORDER.includes(name) ? ORDER.indexOf(name) : ORDER.length)

/** Every scenario in demos/scenarios: the same modules that run headless. */
export const DEMOS: readonly Demo[] = Object.entries(modules)
  .map(([main, load]): Demo => {
    const name = nameOf(main)
    const paths = [main, ...Object.keys(texts).filter((path) => path !== main && nameOf(path) === name)]
    const sources = new Map(paths.map((path) => [path.slice(FOLDER.length).replace(`${name}/`, ''), texts[path]]))
    const own = `./looks/${name}.ts`
    if (!(own in looks)) return { name, load, sources }
    return { name, load, sources: sources.set('looks.ts', looksTexts[own]), looks: async () => (await looks[own]())() }
  })
  .sort((left, right) => rank(left) - rank(right))
