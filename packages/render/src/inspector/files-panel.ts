import { loadWorld, MurmuraError, saveWorld, type World } from '@murmura/ecs-core'
import type { FolderApi } from 'tweakpane'
import { addCustomRow, button, element } from './dom.ts'

const MOST_BYTES = 1 << 30

function download(name: string, bytes: Uint8Array): void {
  const href = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>]))
  Object.assign(element('a', ''), { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), 10_000)
}

/** Buttons that save the world to a file and load one. `attempt` runs an action and shows what it throws. */
export function addFileButtons(folder: FolderApi, world: World, attempt: (action: () => void) => void): void {
  const chooser = Object.assign(element('input', ''), { type: 'file', hidden: true })
  chooser.onchange = async (): Promise<void> => {
    const file = chooser.files?.[0]
    if (file === undefined) return
    const bytes = file.size > MOST_BYTES ? undefined : new Uint8Array(await file.arrayBuffer())
    chooser.value = ''
    attempt(() => {
      if (bytes === undefined)
        throw new MurmuraError(`Cannot load ${file.name}: it is over the limit of 1 GiB. Is it a save?`)
      loadWorld(world, bytes, { file: file.name })
    })
  }
  const save = button('Save', () => attempt(() => download(`tick-${world.tick}.murmura`, saveWorld(world))))
  addCustomRow(
    folder,
    element(
      'div',
      'murmura-buttons',
      save,
      button('Load', () => chooser.click()),
    ),
    chooser,
  )
}
