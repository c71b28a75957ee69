import { createWorld, Position, SoundRequest } from '@murmura/ecs-core'
import { expect, onTestFinished, test, vi } from 'vitest'
import { connectRequests } from '../src/index.ts'

class Samples {
  constructor({ length, numberOfChannels = 1, sampleRate }) {
    const channels = Array.from({ length: numberOfChannels }, () => new Float32Array(length))
    Object.assign(this, { length, numberOfChannels, sampleRate, getChannelData: (index) => channels[index] })
  }
}

/** A world whose sounds go to a stand-in for Web Audio. */
async function start() {
  const voices = []
  class AudioNode {
    constructor(_, options) {
      Object.assign(this, options)
    }
    connect = (next) => next
    close = () => {}
    start = () => voices.push(this)
    stop = () => Object.assign(this, { stopped: true })
  }
  for (const name of ['AudioContext', 'AudioBufferSourceNode', 'GainNode']) vi.stubGlobal(name, AudioNode)
  vi.stubGlobal('AudioBuffer', Samples)
  for (const name of ['navigator', 'window', 'document']) vi.stubGlobal(name, new EventTarget())
  const world = await createWorld({ capacity: 32 })
  onTestFinished(() => {
    world.dispose()
    vi.unstubAllGlobals()
  })
  const rising = new AudioBuffer({ length: 3, sampleRate: 8000 })
  rising.getChannelData(0).set([1, 2, 3])
  connectRequests(world, Object.assign(new EventTarget(), { style: {} }), { sounds: () => rising })
  const ask = (request) => world.events(SoundRequest).emit({ sound: 'hum', ...request })
  const tick = () => new Promise((resolve) => setTimeout(resolve, 0, world.step()))
  return { world, voices, ask, tick }
}

test('a bidirectional sound is followed by its reverse', async () => {
  const { world, voices, ask, tick } = await start()
  ask({ action: 'loop', bidirectional: true })
  ask({ action: 'loop', source: world.spawn(Position) })
  await tick()
  expect(voices.map(({ buffer }) => buffer.getChannelData(0).join('')).sort()).toEqual(['123', '123321'])
})

test.each([
  ['stop', { stopped: true }],
  [undefined, { loop: false }],
])('a loop ends with its source (last request: %s), and spares the next entity of that id', async (action, wanted) => {
  const { world, voices, ask, tick } = await start()
  const source = world.spawn(Position)
  ask({ action: 'loop', source })
  await tick()
  if (action !== undefined) ask({ action, source })
  world.despawn(source)
  ask({ action: 'loop', source: world.spawn(Position) })
  await tick()
  expect(voices).toMatchObject([wanted, { loop: true }])
})
