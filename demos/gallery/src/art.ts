/// <reference types="vite/client" />
import type { Params, ScenarioView, World } from 'murmura'
import type { StageOptions, ViewShape } from 'murmura/render'
import { CylinderGeometry, type Object3D, SRGBColorSpace, type Texture, TextureLoader } from 'three'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import figureUrl from '../art/figure.glb?url'
import sheetUrl from '../art/sprites.png?url'

/** What the gallery adds to a scenario: the default export of `looks/NAME.ts`. */
export interface Looks extends Pick<StageOptions, 'shapes' | 'bars'> {
  readonly params?: Params
  /** The most that is shown at first, in metres. */
  readonly closeUp?: ScenarioView['size']
  /** What is drawn that no entity stands for, such as the ground. */
  scenery?(world: World): Object3D
}

const GEAR = ['Hair', 'Helmet', 'Sword', 'Shield', 'Rifle'] as const
/** A figure is about a dozen pixels tall at this distance. */
const FAR = 190

interface Outfit {
  readonly gear: readonly (typeof GEAR)[number][]
  /** For a `Look` of size 1. */
  readonly height: number
  readonly centered?: boolean
}

/** The figure, with the clips Idle, Walk, Run, Attack, Shoot, Cheer and Die. From afar it is a stump. */
export async function figure({ gear, height, centered = false }: Outfit): Promise<ViewShape> {
  const { scene, animations } = await new GLTFLoader().loadAsync(figureUrl)
  for (const name of GEAR) Object.assign(scene.getObjectByName(name) ?? {}, { visible: gear.includes(name) })
  const stump = new CylinderGeometry(0.13 * height, 0.16 * height, height, 4).translate(0, centered ? 0 : height / 2, 0)
  const levels = [{ distance: FAR, geometry: stump }]
  return { model: { scene, animations }, height, centered, tinted: ['Cloth'], levels }
}

export async function spriteSheet(): Promise<Texture> {
  return Object.assign(await new TextureLoader().loadAsync(sheetUrl), { colorSpace: SRGBColorSpace })
}
