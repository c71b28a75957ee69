import { MurmuraError } from '@murmura/ecs-core'
import { checkOptions, show } from '@murmura/ecs-core/base'
import {
  AdditiveBlending,
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  ConeGeometry,
  CylinderGeometry,
  DoubleSide,
  type Material,
  MeshBasicMaterial,
  MeshStandardMaterial,
  PlaneGeometry,
  SphereGeometry,
  type Texture,
} from 'three'

/**
 * What a `Look`'s shape name stands for: a geometry of about unit size, with one of three's own mesh materials if you
 * like, or a texture that always faces the camera. The look's colour tints it.
 */
export type ViewShape =
  { readonly geometry: BufferGeometry; readonly material?: Material } | { readonly sprite: Texture }

/** A shape as a batch needs it. */
export interface Recipe {
  /** A geometry that the caller owns. With `crowded`, it may be coarser. */
  geometry(crowded: boolean): BufferGeometry
  /** A material that the caller owns. */
  material(): Material
  /** For sprites: GLSL that may change `diffuseColor`, given `radius` from 0 in the middle to 1 at the edge. */
  readonly sprite?: string
}

const solid = (): Material => new MeshStandardMaterial({ roughness: 0.65 })
const mesh = (geometry: (sides: number) => BufferGeometry): Recipe => ({
  geometry: (crowded) => geometry(crowded ? 6 : 24),
  material: solid,
})

function sprite(paint: string, material: ConstructorParameters<typeof MeshBasicMaterial>[0] = {}): Recipe {
  return {
    geometry: () => new PlaneGeometry(),
    material: () =>
      new MeshBasicMaterial({
        transparent: true,
        depthWrite: false,
        toneMapped: false,
        side: DoubleSide,
        forceSinglePass: true,
        ...material,
      }),
    sprite: paint,
  }
}

const EDGE = 'clamp((1.0 - radius) / pixel + 0.5, 0.0, 1.0)'

/** The shapes that every view knows. Each fills a unit cube. */
export const BUILT_IN: Readonly<Record<string, Recipe>> = {
  sphere: mesh((sides) => new SphereGeometry(0.5, sides, (sides * 2) / 3)),
  box: mesh(() => new BoxGeometry()),
  capsule: mesh((sides) => new CapsuleGeometry(0.5, 1, sides / 3, sides).scale(1, 0.5, 1)),
  cylinder: mesh((sides) => new CylinderGeometry(0.5, 0.5, 1, sides)),
  cone: mesh((sides) => new ConeGeometry(0.5, 1, sides)),
  plane: mesh(() => new PlaneGeometry().rotateX(-Math.PI / 2)),
  dot: sprite(`diffuseColor.a *= ${EDGE};`),
  ring: sprite(`diffuseColor.a *= ${EDGE} * clamp((radius - 0.8) / pixel + 1.0, 0.0, 1.0);`),
  glow: sprite(
    `float heat = max(0.0, 1.0 - radius * radius);
    diffuseColor.rgb = mix(diffuseColor.rgb, vec3(1.0), 0.35 * pow(heat, 12.0));
    diffuseColor.a *= heat * heat;`,
    { blending: AdditiveBlending },
  ),
}

/** Checks a user's shape and turns it into a recipe. */
export function recipeOf(name: string, shape: ViewShape): Recipe {
  const place = `Shape "${name}"`
  checkOptions(place, shape, ['geometry', 'material', 'sprite'])
  if ('sprite' in shape && shape.sprite?.isTexture) return sprite('', { map: shape.sprite })
  if (!('geometry' in shape && shape.geometry?.isBufferGeometry)) {
    throw new MurmuraError(`${place} needs a three.js "geometry", or a texture as "sprite", but got ${show(shape)}.`)
  }
  const { geometry, material } = shape
  if (material !== undefined && !material.type?.startsWith('Mesh')) {
    throw new MurmuraError(
      `${place}: a ${material.type} cannot be instanced. Use one such as MeshStandardMaterial, or view.follow.`,
    )
  }
  return { geometry: () => geometry.clone(), material: () => material?.clone() ?? solid() }
}
