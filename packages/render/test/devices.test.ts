import { CursorRequest, createWorld, VibrationRequest } from '@murmura/ecs-core'
import { expect, onTestFinished, test, vi } from 'vitest'
import { connectInput, connectRequests } from '../src/index.ts'

async function start(navigator = {}) {
  vi.stubGlobal('navigator', navigator)
  vi.stubGlobal('window', new EventTarget())
  vi.stubGlobal('document', { exitPointerLock: vi.fn() })
  const world = await createWorld({ capacity: 8 })
  onTestFinished(() => {
    world.dispose()
    vi.unstubAllGlobals()
    vi.restoreAllMocks()
  })
  const getBoundingClientRect = () => ({ left: 0, top: 0, width: 100, height: 100 })
  return { world, element: Object.assign(new EventTarget(), { style: {}, getBoundingClientRect }) }
}

test('a page that may not ask for pads goes on without them', async () => {
  const getGamepads = () => {
    throw new DOMException('disallowed by permissions policy', 'SecurityError')
  }
  const { world, element } = await start({ getGamepads })
  connectRequests(world, element)
  connectInput(world, element).update()
  world.events(VibrationRequest).emit({ seconds: 1 })
  world.step()
  expect(world.tick).toBe(1)
})

test('a pad without the standard mapping is ignored with one warning, unless it is given one', async () => {
  const wheel = { id: 'Wheel', mapping: '', axes: [0.5, -1, -1], buttons: [{ pressed: true, value: 1 }] }
  const { world, element } = await start({ getGamepads: () => [wheel] })
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  const read = (options) => {
    const input = connectInput(world, element, options)
    input.update()
    input.update()
    world.step()
    return [world.input.value('Pad0.LeftX'), world.input.value('Pad0.RightX'), world.input.down('Pad0.South')]
  }
  expect(read({})).toEqual([0, 0, false])
  expect(read({ mapPad: ({ axes, buttons }) => ({ axes: [axes[0]], buttons }) })).toEqual([0.5, 0, true])
  expect(warn.mock.calls).toEqual([[expect.stringContaining('"Wheel"')]])
})

test('a pointer lock inside a shadow root is seen and released', async () => {
  const { world, element } = await start()
  Object.assign(element, { getRootNode: () => ({ pointerLockElement: element }) })
  const input = connectInput(world, element)
  connectRequests(world, element)
  element.dispatchEvent(Object.assign(new Event('pointermove'), { isPrimary: true, movementX: 25, movementY: 0 }))
  input.update()
  world.events(CursorRequest).emit({ mode: 'visible' })
  world.step()
  expect(world.input.pointer.dx).toBe(0.25)
  expect(document.exitPointerLock).toHaveBeenCalledOnce()
})

test('the first tap unlocks sound as the finger lifts, before any sound is asked for', async () => {
  const userActivation = { hasBeenActive: false }
  const { world, element } = await start({ userActivation })
  const resume = vi.fn()
  vi.stubGlobal(
    'AudioContext',
    class {
      state = 'suspended'
      resume = resume
      close() {}
    },
  )
  connectRequests(world, element, { sounds: () => undefined })
  window.dispatchEvent(new Event('pointerdown'))
  expect(resume).not.toHaveBeenCalled()
  userActivation.hasBeenActive = true
  window.dispatchEvent(new Event('pointerup'))
  expect(resume).toHaveBeenCalledOnce()
})
