import { math, service } from 'murmura'
import { type HeightMap, heightMap } from 'murmura/crowd'

export const Land = service<HeightMap>('Land')

/** Rolling hills, with a crag here and there where their slopes add up. */
function heightAt(x: number, z: number): number {
  const hills = 5 * math.cos((x + 24) / 17) * math.cos(z / 21)
  return hills + 2.6 * math.sin(x / 7 + 1) * math.sin(z / 6) + 0.55 * math.sin((x + z) / 2.3)
}

/** A square of 256 m holds 50,000. */
export function landFor(count: number): HeightMap {
  const side = 2 * Math.max(48, Math.round(128 * Math.sqrt(count / 50_000)))
  const line = Array.from({ length: side + 1 }, (_, index) => index - side / 2)
  return heightMap(`Land ${side}`, {
    heights: line.map((z) => line.map((x) => heightAt(x, z))),
    width: side,
    depth: side,
  })
}
