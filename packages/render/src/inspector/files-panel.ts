import {
  inspectSave,
  loadWorld,
  MurmuraError,
  playRecording,
  type SaveInfo,
  saveWorld,
  type World,
} from '@murmura/ecs-core'
import { messageOf, show } from '@murmura/ecs-core/base'
import { originOf } from '@murmura/ecs-core/kit'
import type { FolderApi } from 'tweakpane'
import { endAutoplay } from '../host/input.ts'
import { addCustomRow, button, element, type Panel } from './dom.ts'

const MOST_BYTES = 1 << 30
const LONGEST_STEM = 120
const SAVE_NAME = /\.(murmura|save|recording)$/i

function download(name: string, bytes: Uint8Array): void {
  const href = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>]))
  Object.assign(element('a', ''), { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), 10_000)
}

/** Such as `evacuation-count-100-tick-450.murmura`. */
function nameOfSave(world: World): string {
  const { name = document.title, params = {} } = originOf(world) ?? {}
  const settings = Object.entries(params).flatMap(([key, value]) =>
    value === true ? key : value === false || value === '' ? [] : `${key} ${value}`,
  )
  const words = [name, ...settings].join(' ').match(/[\p{L}\p{N}]+(\.\d+)?/gu) ?? ['world']
  return `${words.join('-').slice(0, LONGEST_STEM)}-tick-${world.tick}.murmura`
}

/** How a save's scenario differs from the world's. Systems and counters would go on with the world's parameters. */
function mismatch({ scenario: saved }: SaveInfo, world: World): string | undefined {
  const own = originOf(world)
  if (saved === undefined || own === undefined) return undefined
  if (saved.name !== own.name) return `is from the scenario "${saved.name}", but this is "${own.name}"`
  const keys = Object.keys(saved.params).filter((key) => key in own.params && own.params[key] !== saved.params[key])
  const [then, now] = [saved, own].map(({ params }) => keys.map((key) => `${key} ${show(params[key])}`).join(', '))
  return keys.length === 0 ? undefined : `was saved with ${then}, but this world has ${now}`
}

/**
 * Buttons that save the world to a file and load one. A save that is dropped on one of `targets` loads too. With
 * `onLoad`, the page is handed the file instead.
 */
export function filesPanel(
  folder: FolderApi,
  world: World,
  targets: readonly HTMLElement[],
  onLoad: ((file: File) => void) | undefined,
): Panel {
  const problem = Object.assign(element('div', 'murmura-problem'), { role: 'alert' })
  const attempt = async (action: () => void | Promise<void>): Promise<void> => {
    problem.replaceChildren()
    try {
      await action()
    } catch (error) {
      problem.textContent = messageOf(error)
    }
  }
  const load = async (file: File): Promise<void> => {
    if (file.size > MOST_BYTES)
      throw new MurmuraError(`Cannot load ${file.name}: it is over the limit of 1 GiB. Is it a save?`)
    const bytes = await file.arrayBuffer()
    const info = inspectSave(bytes, { file: file.name })
    const apply = (): void => {
      ;(info.recording ? playRecording : loadWorld)(world, bytes, { file: file.name })
      endAutoplay(world)
      world.paused = true
    }
    const difference = mismatch(info, world)
    if (difference === undefined) return apply()
    const anyway = Object.assign(
      button('load it anyway', () => attempt(apply)),
      { className: 'murmura-link' },
    )
    problem.append(`${file.name} ${difference}. Start the scenario as it was saved, or `, anyway, '.')
  }
  const open = (file: File): Promise<void> => attempt(() => (onLoad ?? load)(file))

  const chooser = Object.assign(element('input', ''), { type: 'file', hidden: true })
  chooser.onchange = (): void => {
    const file = chooser.files?.[0]
    if (file !== undefined) void open(file)
    chooser.value = ''
  }
  const listening = new AbortController()
  const takeDrop = (event: DragEvent): void => {
    const file = event.dataTransfer?.files[0]
    if (event.defaultPrevented || file === undefined || !SAVE_NAME.test(file.name)) return
    event.preventDefault()
    void open(file)
  }
  for (const target of targets) {
    target.addEventListener('dragover', (event) => event.preventDefault(), listening)
    target.addEventListener('drop', takeDrop, listening)
  }
  const buttons = [
    button('Save', () => attempt(() => download(nameOfSave(world), saveWorld(world)))),
    button('Load', () => chooser.click()),
  ]
  addCustomRow(folder, element('div', 'murmura-buttons', ...buttons), chooser, problem)
  return { refresh(): void {}, dispose: () => listening.abort() }
}
