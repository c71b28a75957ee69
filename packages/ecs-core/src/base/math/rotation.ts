import { checkNumber, checkOptions } from '../errors.ts'
import { quatFromAxisAngle, quatFromEuler, quatLookAlong } from './quaternion.ts'

/** Three numbers, each 0 if left out. */
type Components = { readonly x?: number; readonly y?: number; readonly z?: number }

/** XYZ Euler angles, an angle about an axis, or a direction to face. Angles are radians. */
export type RotationOptions =
  | Components
  | { readonly axis: Components; readonly angle: number }
  | { readonly forward: Components; readonly up?: Components }

function vectorOf(place: string, components: Components): [number, number, number] {
  checkOptions(place, components, ['x', 'y', 'z'])
  const { x = 0, y = 0, z = 0 } = components
  return [checkNumber(`${place}: x`, x), checkNumber(`${place}: y`, y), checkNumber(`${place}: z`, z)]
}

function quaternionOf(options: RotationOptions): number[] {
  const place = 'math.rotation'
  checkOptions(place, options, ['x', 'y', 'z', 'axis', 'angle', 'forward', 'up'])
  if ('axis' in options) {
    checkOptions(`${place} with an axis`, options, ['axis', 'angle'])
    return quatFromAxisAngle(
      [],
      vectorOf(`${place}: axis`, options.axis),
      checkNumber(`${place}: angle`, options.angle),
    )
  }
  if ('forward' in options) {
    checkOptions(`${place} with a forward direction`, options, ['forward', 'up'])
    const up = options.up && vectorOf(`${place}: up`, options.up)
    return quatLookAlong([], vectorOf(`${place}: forward`, options.forward), up)
  }
  return quatFromEuler([], ...vectorOf(`${place} without "axis" or "forward"`, options))
}

/** The fields of a `Rotation`, as in `Rotation(math.rotation({ y: Math.PI / 2 }))`. */
export function rotation(options: RotationOptions): { x: number; y: number; z: number; w: number } {
  const [x, y, z, w] = quaternionOf(options)
  return { x, y, z, w }
}
