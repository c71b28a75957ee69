import {
  inspectSave,
  loadWorld,
  type Params,
  playRecording,
  type SaveInfo,
  type Scenario,
  startScenario,
  type World,
} from 'murmura'
import type { Looks } from './art.ts'
import type { Demo } from './catalogue.ts'

/** A save or a recording that has been read and checked. */
export interface Save {
  readonly file: string
  readonly bytes: ArrayBuffer
  readonly info: SaveInfo
}

/** All that it takes to start a demo. */
export interface Run {
  readonly demo: Demo
  readonly scenario: Scenario
  readonly looks: Looks
  readonly params: Params
  readonly save: Save | undefined
}

const MOST_BYTES = 1 << 30

/** Reads a file if it is a save or a recording, by its first bytes or else by its name. */
export async function readSave(file: File): Promise<Save | undefined> {
  if (file.size > MOST_BYTES) throw new Error(`Cannot open ${file.name}: it is over the limit of 1 GiB.`)
  const isSave = (await file.slice(1, 4).text()) === 'MUR' || /\.(murmura|save|recording)$/i.test(file.name)
  if (!isSave) return undefined
  const bytes = await file.arrayBuffer()
  return { file: file.name, bytes, info: inspectSave(bytes, { file: file.name }) }
}

/** Loads a demo's code, and settles its parameters. Of `changed`, it takes those that the scenario has. */
export async function planRun(demo: Demo, changed: Params, save?: Save): Promise<Run> {
  const [scenario, looks = {}] = await Promise.all([demo.load(), demo.looks?.()])
  const known = Object.entries(changed).filter(([key]) => Object.hasOwn(scenario.params, key))
  // A save that does not name a parameter is older than it, and so has the scenario's default, not the gallery's.
  const params = { ...scenario.params, ...(save ? {} : looks.params), ...Object.fromEntries(known) }
  const suitsLooks = Object.entries(looks.params ?? {}).every(([key, value]) => params[key] === value)
  return { demo, scenario, looks: suitsLooks ? looks : {}, params, save }
}

/** The world of a run: at its start, or paused where it was saved. */
export async function startWorld({ scenario, params, save }: Run, threads: number): Promise<World> {
  const world = await startScenario(scenario, { params, threads, seed: save?.info.seed, autoplay: false })
  if (save === undefined) return world
  try {
    ;(save.info.recording ? playRecording : loadWorld)(world, save.bytes, { file: save.file })
  } catch (error) {
    world.dispose()
    throw error
  }
  world.paused = true
  return world
}
