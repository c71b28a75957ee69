import { Material, type Mesh, type Texture } from 'three'

/** How many joints lie side by side in a row of a bone texture. Each is three texels: the rows of its matrix. */
export const JOINTS_PER_ROW = 512

/** A model's joints in every frame of its clips. Joint `j` of frame `f` is number `f * joints + j`. */
export interface Bones {
  readonly texture: Texture
  readonly joints: number
}

/** What a sprite is painted with. Each texture has a number of its own, from `sheet` up. */
export const Paint = { dot: 0, ring: 1, glow: 2, sheet: 3 } as const

/** The uniforms of a mesh that is fed the world's own columns instead of records. */
export interface ColumnUniforms {
  readonly tickFraction: { value: number }
  /** Rows of any other slot are not drawn. */
  readonly drawnSlot: { value: number }
  readonly drawnPaint: { value: number }
}

/** What a mesh's instances are, and how its shader is fed. The records are described in records.kernel.ts. */
export interface Form {
  readonly kind: 'solid' | 'sprite' | 'bar'
  /** Whether the look's colour applies. */
  readonly tinted: boolean
  readonly columns?: ColumnUniforms
  readonly bones?: Bones
  readonly sheets?: readonly Texture[]
}

/** A mesh whose materials place its instances. */
export interface Shaded {
  readonly mesh: Mesh
  dispose(): void
}

/** All that differs between three's renderers. */
export interface Shading {
  /** Whether a shader may take a vertex buffer for each column. */
  readonly takesColumns: boolean
  /** Refuses a material that the renderer cannot instance. */
  check(place: string, material: Material): void
  shade(material: Material | Material[], form: Form): Shaded
}

/**
 * A material that is `source` in everything but `own`, so that later edits to the source show, and the source itself
 * can still be used on plain meshes.
 */
export function standIn(source: Material, own: object): Material {
  const { id, uuid } = new Material()
  const target = Object.create(Object.getPrototypeOf(source), {
    ...Object.getOwnPropertyDescriptors({ uuid, _listeners: undefined }),
    ...Object.getOwnPropertyDescriptors(own),
    id: { value: id },
  })
  const holder = (key: string | symbol): object => (Object.hasOwn(target, key) ? target : source)
  return new Proxy(target, {
    get: (_, key): unknown => Reflect.get(holder(key), key),
    set: (_, key, value): boolean => Reflect.set(holder(key), key, value),
    has: (_, key): boolean => key in holder(key),
    ownKeys: () => [...new Set([...Reflect.ownKeys(source), ...Reflect.ownKeys(target)])],
    getOwnPropertyDescriptor(_, key): PropertyDescriptor | undefined {
      const descriptor = Reflect.getOwnPropertyDescriptor(holder(key), key)
      return descriptor && holder(key) === source ? { ...descriptor, configurable: true } : descriptor
    },
  })
}
