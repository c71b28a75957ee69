/// <reference types="vite/client" />
import type { Params, ScenarioView, World } from 'murmura'
import type { StageOptions, ViewShape } from 'murmura/render'
import { CylinderGeometry, MeshStandardMaterial, type Object3D, SRGBColorSpace, TextureLoader } from 'three'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import figureUrl from '../art/figure.glb?url'
import roughUrl from '../art/rough.glb?url'
import sheetUrl from '../art/sprites.png?url'

/** What the gallery adds to a scenario: the default export of `looks/NAME.ts`. */
export interface Looks extends Pick<StageOptions, 'shapes' | 'bars'> {
  readonly params?: Params
  /** The most that is shown at first, in metres. */
  readonly closeUp?: ScenarioView['size']
  /** What is drawn that no entity stands for, such as the ground. */
  scenery?(world: World): Object3D
}

const GEAR = ['Hair', 'Helmet', 'Sword', 'Shield', 'Rifle', 'Bow'] as const

interface Outfit {
  readonly gear: readonly (typeof GEAR)[number][]
  /** For a `Look` of size 1. */
  readonly height: number
  readonly centered?: boolean
  /** The distance at which it is about two dozen pixels tall. */
  readonly far?: number
}

/** The figure, with the clips Idle, Walk, Run, Attack, Shoot, Cheer and Die. From afar it is rough, and then a stump. */
export async function figure({ gear, height, centered = false, far = 100 }: Outfit): Promise<ViewShape> {
  const [{ scene, animations }, rough] = await Promise.all(
    [figureUrl, roughUrl].map((url) => new GLTFLoader().loadAsync(url)),
  )
  for (const name of GEAR) {
    for (const each of [scene, rough.scene])
      Object.assign(each.getObjectByName(name) ?? {}, { visible: gear.includes(name) })
  }
  const stump = new CylinderGeometry(0.13 * height, 0.16 * height, height, 4).translate(0, centered ? 0 : height / 2, 0)
  const levels = [
    { distance: far, model: { scene: rough.scene, animations } },
    { distance: 2.5 * far, geometry: stump },
  ]
  return { model: { scene, animations }, height, centered, tinted: ['Cloth'], levels }
}

const FLIP_BOOKS = {
  petal: { from: 0, to: 3 },
  dart: { from: 4, to: 7 },
  seed: { from: 8, to: 11, frameRate: 20 },
  spark: { from: 12, to: 15, frameRate: 20 },
  ship: { from: 16, to: 19, frameRate: 30 },
  bolt: { from: 20, to: 23 },
  boss: { from: 24, to: 31, frameRate: 20 },
  burst: { from: 32, to: 39, frameRate: 20 },
}

export async function spriteSheet(): Promise<ViewShape> {
  const sprite = Object.assign(await new TextureLoader().loadAsync(sheetUrl), { colorSpace: SRGBColorSpace })
  return { sprite, columns: 8, rows: 5, clips: FLIP_BOOKS }
}

/**
 * A material that runs some GLSL for each pixel. That may change `color` and `glow`, given the pixel's `place`, the
 * `middle` and `extent` of its entity, and `local`, which is metres along the entity's own axes.
 */
export function painted(code: string): MeshStandardMaterial {
  const material = new MeshStandardMaterial({ roughness: 0.9 })
  const shared = 'varying vec3 place, local;\nflat varying vec3 middle, extent;'
  material.customProgramCacheKey = (): string => code
  material.onBeforeCompile = (shader): void => {
    // Here `modelMatrix` is that of each instance.
    shader.vertexShader = `${shared}\n${shader.vertexShader}`.replace(
      '#include <begin_vertex>',
      `$&
      extent = vec3(length(modelMatrix[0]), length(modelMatrix[1]), length(modelMatrix[2]));
      middle = modelMatrix[3].xyz;
      local = position * extent;
      place = (modelMatrix * vec4(position, 1.0)).xyz;`,
    )
    shader.fragmentShader = `${shared}
      float chance(vec3 seed) { return fract(sin(dot(floor(seed), vec3(12.99, 78.23, 37.72))) * 43758.55); }
      void paint(inout vec3 color, inout vec3 glow) { ${code} }
      ${shader.fragmentShader.replace('#include <emissivemap_fragment>', 'paint(diffuseColor.rgb, totalEmissiveRadiance);')}`
  }
  return material
}
