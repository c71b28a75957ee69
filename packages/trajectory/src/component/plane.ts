export const PLANES = ['xy', 'xz'] as const

/** The two axes of the world that a flat motion uses. In `xz`, a path's y is the world's z. */
export type Plane = (typeof PLANES)[number]

/** The column of a vector component that serves as y in a plane. */
export function secondAxis(store: { y: Float32Array; z: Float32Array }, plane: Plane): Float32Array {
  return plane === 'xy' ? store.y : store.z
}
