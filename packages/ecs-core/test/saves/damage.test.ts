import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { decodeBody, encodeBody } from '../../src/features/saves/body.ts'
import { crc32, seal, unseal } from '../../src/features/saves/container.ts'
import type { Save, SavedState } from '../../src/features/saves/saved-state.ts'
import {
  inspectSave,
  loadWorld,
  MurmuraError,
  playRecording,
  recordWorld,
  saveWorld,
  type World,
} from '../../src/index.ts'
import { newWorld, villageAt } from './support.ts'

/** A copy with an edited header and a checksum to match. */
function reframed(file: Uint8Array, edit: (header: DataView) => void): Uint8Array {
  const copy = file.slice()
  const view = new DataView(copy.buffer)
  edit(view)
  view.setUint32(copy.length - 4, crc32(copy.subarray(0, -4)), true)
  return copy
}

function crafted(file: Uint8Array, edit: (state: SavedState) => unknown): Uint8Array {
  const save = decodeBody(unseal(file, Infinity).body) as Save
  edit(save.state)
  return seal('save', encodeBody(save))
}

function withJson(json: string): Uint8Array {
  const body = new TextEncoder().encode(`....${json}`)
  new DataView(body.buffer).setUint32(0, json.length, true)
  return seal('save', body)
}

function expectRefusal(world: World, file: Uint8Array, cause: string | RegExp): void {
  const hash = world.hash()
  expect(() => loadWorld(world, file)).toThrow(MurmuraError)
  expect(() => loadWorld(world, file)).toThrow(cause)
  expect(world.hash()).toBe(hash)
}

const componentIn = (state: SavedState, name: string) => state.components.filter((each) => each.name === name)[0]
const fieldIn = (state: SavedState, owner: string, name: string) =>
  componentIn(state, owner).fields.filter((each) => each.name === name)[0]

describe('a damaged file', () => {
  test('is refused after any flipped byte or cut', async () => {
    const [file, world] = [saveWorld(await villageAt(25)), await villageAt(3)]
    const place = fc.oneof(fc.nat(24), fc.nat(file.length - 1))
    fc.assert(
      fc.property(place, fc.integer({ min: 1, max: 255 }), (at, bits) => {
        expectRefusal(world, file.with(at, file[at] ^ bits), /corrupt|truncated|altered|not a Murmura/)
        expectRefusal(world, file.subarray(0, at), /truncated|empty/)
      }),
      { seed: 1, numRuns: 200 },
    )
  })

  test('is refused by cause', async () => {
    const [file, world] = [saveWorld(await villageAt(25)), await villageAt(3)]
    const declaring = (size: number, bytes: Uint8Array) => reframed(bytes, (header) => header.setUint32(16, size, true))
    const zeros = seal('save', new Uint8Array(4_000_000))
    const causes: [Uint8Array, string][] = [
      [new TextEncoder().encode('{"entities": []}'), 'not a Murmura save'],
      [new TextEncoder().encode(new TextDecoder().decode(file)), 'handled as text'],
      [reframed(file, (header) => header.setUint16(10, 2, true)), 'newer format 2'],
      [recordWorld(world).stop(), 'a recording, not a save'],
      [declaring(0xffff_ffff, file), 'cannot unpack to 4294967295'],
      [declaring(100, zeros), 'do not unpack to the 100 bytes'],
      [withJson(`{"a":${'['.repeat(100_000)}${']'.repeat(100_000)}}`), 'nested more than'],
      [withJson('{"a":{"$":"f64","at":0,"length":4000000000}}'), 'declares more numbers than it holds'],
      [withJson('{"__proto__":{"version":0}}'), 'save.version is missing'],
      ['file.save' as never, 'expected its bytes'],
    ]
    for (const [bytes, cause] of causes) expectRefusal(world, bytes, cause)
    expect(() => inspectSave(zeros, { maxBytes: 1000, file: 'big.save' })).toThrow(/big.save.*the limit is 1000/)
    expect(() => playRecording(world, file)).toThrow('a save, not a recording')
    expectRefusal(await newWorld({ capacity: 9 }), file, 'Raise the "capacity"')
    expectRefusal(await newWorld({ tickRate: 30 }), file, 'tickRate: 60')
    expectRefusal(await newWorld(), file, 'system "listen"')
  })

  test('is undone if a plugin fails once it is in place', async () => {
    const [file, world] = [saveWorld(await villageAt(25)), await villageAt(3)]
    world.onRestore(() => {
      if (world.tick === 25) throw new RangeError('no such route')
    })
    expectRefusal(world, file, 'no such route')
  })
})

describe('a crafted file with a valid checksum', () => {
  test.each([
    ['state.alive', (state) => state.alive.reverse()],
    ['generations do not match', (state) => state.generations.fill(0)],
    [
      'entity 900 has Elder, but is not alive',
      (state) =>
        state.components.splice(0, Infinity, {
          kind: 'component',
          name: 'Elder',
          members: Uint32Array.of(900, 901),
          fields: [],
        }),
    ],
    ['appears twice', (state) => state.components.push(state.components[0])],
    ['Villager.title holds the code 99', (state) => fieldIn(state, 'Villager', 'title').values.fill(99)],
    ['Villager.diary has the wrong number', (state) => fieldIn(state, 'Villager', 'diary').lengths?.fill(0xffff_ffff)],
    [
      'do not make trees',
      (state) =>
        fieldIn(state, 'core.Family', 'nextSibling').values.set(
          fieldIn(state, 'core.Family', 'previousSibling').values,
        ),
    ],
    [
      'do not make trees',
      (state) => fieldIn(state, 'core.Family', 'parent').values.fill(componentIn(state, 'core.Family').members[0]),
    ],
    ['two pools share an id', (state) => state.pools.push({ ...state.pools[0], name: 'Twin' })],
    ['past the last event', (state) => state.events[0].cursors.set('listen', 999)],
    ['input.held', (state) => Object.assign(state.cells[0].value, { held: 3 })],
    [
      'cannot have members',
      (state) => state.components.push({ kind: 'prefab', name: 'Apple', members: state.alive, fields: [] }),
    ],
  ] as [string, (state: SavedState) => unknown][])('is refused: %s', async (cause, edit) => {
    expectRefusal(await villageAt(3), crafted(saveWorld(await villageAt(25)), edit), cause)
  })

  test('is refused or runs safely, whatever is changed', async () => {
    const [file, world] = [saveWorld(await villageAt(25)), await villageAt(3)]
    const start = world.snapshot()
    const slotsIn = (data: unknown): [Record<string, unknown>, string][] =>
      Object.entries(typeof data === 'object' && data !== null ? data : {}).flatMap(([key, item]) => [
        [data as Record<string, unknown>, key],
        ...slotsIn(item),
      ])
    const values = fc.oneof(
      fc.nat(60),
      fc.constantFrom(-1, 0.5, 2 ** 32 - 1, Number.NaN, '', 'u8', 'list', null, undefined, [], {}),
    )
    const outcomes = { refused: 0, ran: 0 }
    fc.assert(
      fc.property(fc.noBias(fc.nat()), values, (choice, value) => {
        const bytes = crafted(file, (state) => {
          const slots = slotsIn(state)
          const [holder, key] = slots[choice % slots.length]
          holder[key] = value
        })
        world.restore(start)
        try {
          loadWorld(world, bytes)
        } catch (error) {
          expect((error as Error).cause).toBeInstanceOf(MurmuraError)
          expect(world.hash()).toBe(start.hash())
          outcomes.refused++
          return
        }
        try {
          world.step(4)
          outcomes.ran++
        } catch (error) {
          expect(error).toBeInstanceOf(MurmuraError)
        }
        world.clear()
        expect(world.entityCount).toBe(0)
      }),
      { seed: 2, numRuns: 300 },
    )
    expect(Math.min(outcomes.refused, outcomes.ran)).toBeGreaterThan(30)
  })
})
