// Finding the 1% of a million entities whose Position has been written.
import { changed, createWorld, Position, system } from 'murmura'
import type { Contender } from '../../suite.ts'
import { ENTITIES, randomPicker } from './scene.ts'

type Columns = Readonly<Record<'x' | 'y' | 'z', Float32Array>>

/** Both sides get the same writes, and add up the ids that they find. */
function contender({ x, y, z }: Columns, find: (found: (ids: Uint32Array) => void) => () => void): Contender {
  const pickSlots = randomPicker(ENTITIES / 100)
  const work = { found: 0, sumOfIds: 0 }
  const step = find((ids) => {
    work.found += ids.length
    for (let index = 0; index < ids.length; index++) work.sumOfIds += ids[index]
  })
  return {
    prepare() {
      for (const slot of pickSlots()) [x, y, z][slot % 3][slot + 1]++
    },
    step,
    work: () => work,
  }
}

export async function changedQuery(): Promise<Contender> {
  let report = (_ids: Uint32Array): void => {}
  const watch = system('watch', (world) => {
    const moved = world.query(changed(Position))
    return () => report(moved.ids())
  })
  const world = await createWorld({ capacity: ENTITIES, systems: [watch] })
  world.spawnMany(ENTITIES, Position({ x: 1, y: 1, z: 1 }))
  world.step()
  const find = (found: typeof report): (() => void) => {
    report = found
    return () => world.step()
  }
  return { ...contender(world.store(Position), find), dispose: () => world.dispose() }
}

/** It knows that every id is in use, so it needs no query. */
export function changedByHand(): Contender {
  const [x, y, z, lastX, lastY, lastZ] = Array.from({ length: 6 }, () => new Float32Array(ENTITIES + 1).fill(1))
  const moved = new Uint32Array(ENTITIES)
  function compareAndCopy(): number {
    let count = 0
    for (let e = 1; e <= ENTITIES; e++) {
      if (x[e] === lastX[e] && y[e] === lastY[e] && z[e] === lastZ[e]) continue
      lastX[e] = x[e]
      lastY[e] = y[e]
      lastZ[e] = z[e]
      moved[count++] = e
    }
    return count
  }
  return contender({ x, y, z }, (found) => () => found(moved.subarray(0, compareAndCopy())))
}
