import { afterEach, expect, test, vi } from 'vitest'
import { array, component, createWorld, f64, MurmuraError, motion, Position, Velocity } from '../src/index.ts'

const MIB = 2 ** 20
const Wide = component('Wide', { values: array(f64(), 16) })

/** Stands in for a host that reserves, and then commits, only so many bytes for one memory. */
function limitMemory(reserved: number, committed = reserved) {
  const Real = WebAssembly.Memory
  vi.spyOn(WebAssembly, 'Memory').mockImplementation(
    class {
      constructor(options) {
        if (options.maximum * 65_536 > reserved) throw new RangeError('Out of memory')
        const memory = new Real(options)
        memory.grow = (pages) => {
          if (memory.buffer.byteLength + pages * 65_536 > committed) throw new RangeError('Out of memory')
          return Real.prototype.grow.call(memory, pages)
        }
        // biome-ignore lint/correctness/noConstructorReturn: kernels take only a real memory.
        return memory
      }
    },
  )
}

async function hashOf(options) {
  const world = await createWorld({ capacity: 100, plugins: [motion()], ...options })
  world.spawnMany(100, Position, Velocity({ x: 1 }))
  world.step(3)
  const hash = world.hash()
  world.dispose()
  return hash
}

afterEach(() => {
  vi.restoreAllMocks()
  vi.unstubAllGlobals()
})

test('a world asks for less memory when it is refused, and runs the same', async () => {
  const wanted = await hashOf({})
  expect(await hashOf({ maxMemory: 8 * MIB })).toBe(wanted)
  limitMemory(100 * MIB)
  expect(await hashOf({})).toBe(wanted)
})

test.each([
  [[2 ** 32], { maxMemory: 32 * MIB }, /32 MiB of memory cannot hold .*raise "maxMemory"/],
  [[40 * MIB], {}, /32 MiB of memory cannot hold .*all that this host would give/],
  [[2 ** 32, 32 * MIB], {}, /This host will not give/],
  [[MIB], {}, /not even 16 MiB \(Out of memory\)/],
])('running out of memory is an error of ours: %#', async (limits, options, message) => {
  limitMemory(...limits)
  const error = await createWorld({ capacity: 400_000, ...options })
    .then((world) => world.spawn(Wide))
    .catch((thrown) => thrown)
  expect(error).toBeInstanceOf(MurmuraError)
  expect(error.message).toMatch(message)
})

test('without SharedArrayBuffer a world warns and runs on one thread', async () => {
  const wanted = await hashOf({})
  vi.stubGlobal('SharedArrayBuffer', undefined)
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  expect(await hashOf({ threads: 2 })).toBe(wanted)
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('no SharedArrayBuffer'))
})

test('a full world goes on in a larger one, as its error says', async () => {
  const world = await createWorld({ capacity: 2 })
  world.spawnMany(2, Position({ x: 7 }))
  expect(() => world.spawn()).toThrow('larger.restore(world.snapshot())')
  const larger = await createWorld({ capacity: 4 })
  larger.restore(world.snapshot())
  expect([larger.spawn(), larger.get(2, Position).x]).toEqual([3, 7])
})
