import { type DebugLayer, type Entity, Look, Position, Scale, type World } from '@murmura/ecs-core'
import type { Camera } from 'three'
import type { FolderApi } from 'tweakpane'
import type { View } from '../view/view.ts'
import type { Choice } from './choice.ts'
import type { Panel } from './dom.ts'
import { picker } from './picking.ts'

/** Where a world is drawn. A `Stage` is one. */
export interface Picture {
  readonly view: View
  readonly canvas: HTMLElement
  /** The camera in use. It is read at each click. */
  readonly camera: Camera
}

const MARK_COLOR = 0xffd166
const CLICK_PIXELS = 5

/** Marks the corners of a box round the chosen entity. */
function selectionLayer(world: World, chosen: () => Entity | undefined): DebugLayer {
  return {
    name: 'chosen entity',
    draw(pen): void {
      const entity = chosen()
      if (entity === undefined || !world.has(entity, Position)) return
      const { x, y, z } = world.get(entity, Position)
      const half = (world.has(entity, Look) ? world.get(entity, Look).size : 1) * 0.6
      const scale = world.has(entity, Scale) ? world.get(entity, Scale) : { x: 1, y: 1, z: 1 }
      for (let corner = 0; corner < 8; corner++) {
        const [dx, dy, dz] = [scale.x, scale.y, scale.z].map(
          (factor, axis) => (corner & (1 << axis) ? half : -half) * factor,
        )
        pen.line(x + dx, y + dy, z + dz, x + dx / 2, y + dy, z + dz, MARK_COLOR)
        pen.line(x + dx, y + dy, z + dz, x + dx, y + dy / 2, z + dz, MARK_COLOR)
        pen.line(x + dx, y + dy, z + dz, x + dx, y + dy, z + dz / 2, MARK_COLOR)
      }
    },
  }
}

/** Switches for the debug layers, and choosing an entity by a click on the picture. */
export function scenePanel(folder: FolderApi, picture: Picture, entities: Pick<Choice, 'entity' | 'select'>): Panel {
  const { view, canvas } = picture
  const { world } = view
  const { debugLayers } = world
  const marker = selectionLayer(world, () => entities.entity)
  debugLayers.push(marker)

  const pick = picker(view)
  let isHidden = false
  const listening = new AbortController()
  const pressed = { clientX: 0, clientY: 0 }
  const choose = ({ clientX, clientY, altKey }: PointerEvent): void => {
    const dragged = Math.abs(clientX - pressed.clientX) + Math.abs(clientY - pressed.clientY) > CLICK_PIXELS
    if (isHidden || dragged || !(altKey || world.paused)) return
    const { left, top, width, height } = canvas.getBoundingClientRect()
    entities.select(pick(picture.camera, (clientX - left) / width, (clientY - top) / height))
    view.showLayer(marker.name)
  }
  canvas.addEventListener(
    'pointerdown',
    (event) => Object.assign(pressed, { clientX: event.clientX, clientY: event.clientY }),
    listening,
  )
  canvas.addEventListener('pointerup', choose, listening)

  const listed = new Set<string>()
  return {
    refresh(): void {
      for (const { name } of debugLayers) {
        if (listed.has(name)) continue
        listed.add(name)
        const layer = {
          get shown(): boolean {
            return view.showsLayer(name)
          },
          set shown(shown: boolean) {
            view.showLayer(name, shown)
          },
        }
        folder.addBinding(layer, 'shown', { label: name })
      }
      folder.refresh()
    },
    setHidden(hidden: boolean): void {
      isHidden = hidden
      if (hidden) view.showLayer(marker.name, false)
    },
    dispose(): void {
      listening.abort()
      debugLayers.splice(debugLayers.indexOf(marker), 1)
    },
  }
}
