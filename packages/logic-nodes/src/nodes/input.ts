import { type Action, type Button, bool, CursorRequest, f64, math } from '@murmura/ecs-core'
import { clamp, newQuaternion, newVector } from '@murmura/ecs-core/base'
import { inputOf } from '@murmura/ecs-core/kit'
import { AXES, posesOf, RayProbe } from '@murmura/logic-bricks/internal'
import { vec3 } from 'gl-matrix'
import { type NodeType, nodeType } from '../authoring/node-type.ts'
import { POSE } from '../authoring/plan.ts'
import { choiceSetting, optionalSocket, socket } from '../authoring/sockets.ts'
import type { Settings } from '../authoring/spec.ts'
import { buttonSetting, controlSetting } from './settings.ts'

const CONTROL = {
  kind: 'condition',
  inputs: { eachFrame: socket('boolean', false) },
  outputs: { out: 'boolean' },
} as const

/** A node that watches the control in its one setting. */
function controlNode<S extends Settings>(
  type: string,
  edge: 'pressed' | 'released',
  settings: S,
): NodeType<'condition', typeof CONTROL.inputs, typeof CONTROL.outputs, S> {
  return nodeType(type, {
    ...CONTROL,
    settings,
    setup({ world: { input }, settings: chosen, inputs: { eachFrame }, outputs: { out } }) {
      const [control] = Object.values(chosen) as (Button | Action)[]
      return {
        all(lanes, count): void {
          const onEdge = +input[edge](control)
          const onLevel = +(input.down(control) === (edge === 'pressed'))
          if (onEdge === onLevel) out.fill(onEdge === 1, lanes[0], lanes[count - 1] + 1)
          else for (let at = 0; at < count; at++) out.values[lanes[at]] = eachFrame.values[lanes[at]] ^ onEdge
        },
      }
    },
  })
}

/** True on the tick of a press; with `eachFrame`, while the key is held. */
export const keyDown = controlNode('keyDown', 'pressed', { key: controlSetting })
/** True on the tick of a release; with `eachFrame`, whenever the key is not held. */
export const keyUp = controlNode('keyUp', 'released', { key: controlSetting })
/** `keyDown` for a pointer button. */
export const mouseButton = controlNode('mouseButton', 'pressed', { button: buttonSetting })
/** `keyUp` for a pointer button. */
export const mouseButtonUp = controlNode('mouseButtonUp', 'released', { button: buttonSetting })

/** True when the pointer begins to move; with `eachFrame`, on every tick on which it moves. */
export const mouseMoved = nodeType('mouseMoved', {
  ...CONTROL,
  memory: { wasMoving: bool() },
  setup:
    ({ world: { input }, inputs, outputs, memory: { wasMoving } }) =>
    (lane, owner) => {
      const isMoving = input.pointer.dx !== 0 || input.pointer.dy !== 0
      outputs.out.set(lane, isMoving && (inputs.eachFrame.at(lane) || wasMoving[owner] === 0))
      wasMoving[owner] = +isMoving
    },
})

/** True on a tick with a step of the wheel. */
export const mouseWheel = nodeType('mouseWheel', {
  kind: 'condition',
  settings: { direction: choiceSetting('both', 'up', 'down') },
  setup({ world, settings: { direction }, outputs: { out } }) {
    const { pointer } = world.input
    return (lane) =>
      out.set(lane, (pointer.wheel > 0 && direction !== 'down') || (pointer.wheel < 0 && direction !== 'up'))
  },
})

/** The pointer's position and this tick's movement, whole and in parts, and the wheel as 1 (up), -1 or 0. */
export const mouseStatus = nodeType('mouseStatus', {
  kind: 'parameter',
  outputs: { out: 'vector', movement: 'vector', x: 'number', y: 'number', dx: 'number', dy: 'number', wheel: 'number' },
  setup({ world, outputs }) {
    const { pointer } = world.input
    return (lane) => {
      outputs.out.setParts(lane, pointer.x, pointer.y, 0)
      outputs.movement.setParts(lane, pointer.dx, pointer.dy, 0)
      outputs.x.set(lane, pointer.x)
      outputs.y.set(lane, pointer.y)
      outputs.dx.set(lane, pointer.dx)
      outputs.dy.set(lane, pointer.dy)
      outputs.wheel.set(lane, Math.sign(pointer.wheel))
    }
  },
})

/** Moves the pointer, as the world sees it. This does not count as movement. */
export const setMousePosition = nodeType('setMousePosition', {
  kind: 'action',
  inputs: { x: socket('number', 0.5), y: socket('number', 0.5) },
  setup:
    ({ world, inputs: { x, y } }) =>
    (lane) =>
      inputOf(world).apply({ type: 'place', x: x.at(lane), y: y.at(lane) }),
})

/** Asks the host to show or hide the pointer. */
export const cursorVisibility = nodeType('cursorVisibility', {
  kind: 'action',
  inputs: { visible: socket('boolean') },
  setup({ world, inputs: { visible } }) {
    const requests = world.events(CursorRequest)
    return (lane) => requests.emit({ mode: visible.at(lane) ? 'visible' : 'hidden' })
  },
})

/** The size of the view in pixels. */
export const getResolution = nodeType('getResolution', {
  kind: 'parameter',
  outputs: { out: 'vector', width: 'number', height: 'number' },
  setup({ world, outputs }) {
    const { viewport } = world.input
    return (lane) => {
      outputs.out.setParts(lane, viewport.width, viewport.height, 0)
      outputs.width.set(lane, viewport.width)
      outputs.height.set(lane, viewport.height)
    }
  },
})

/** True on the tick of a press, if the object is the nearest collider under the pointer. */
export const mouseButtonOver = nodeType('mouseButtonOver', {
  kind: 'condition',
  inputs: { object: socket('object') },
  settings: { button: buttonSetting },
  setup({ world, inputs: { object }, settings: { button }, outputs: { out } }) {
    const probe = new RayProbe(world, {})
    const { pointer } = world.input
    return {
      all(lanes, count): void {
        const picked = world.input.pressed(button) ? probe.castFromScreen(pointer.x, pointer.y)?.entity : undefined
        for (let index = 0; index < count; index++) out.set(lanes[index], object.at(lanes[index]) === picked)
      },
    }
  },
})

/** `enter` on the first tick that the object is nearest under the pointer, `out` on the following ones, and `exit` after them. */
export const mouseOver = nodeType('mouseOver', {
  kind: 'condition',
  inputs: { object: socket('object') },
  outputs: { out: 'boolean', enter: 'boolean', exit: 'boolean', point: 'vector', normal: 'vector' },
  memory: { wasOver: bool() },
  setup({ world, inputs: { object }, outputs, memory: { wasOver }, owners }) {
    const probe = new RayProbe(world, {})
    const { pointer } = world.input
    return {
      all(lanes, count): void {
        const hit = probe.castFromScreen(pointer.x, pointer.y)
        for (let index = 0; index < count; index++) {
          const lane = lanes[index]
          const was = wasOver[owners[lane]] === 1
          const is = hit?.entity === object.at(lane)
          outputs.out.set(lane, was && is)
          outputs.enter.set(lane, is && !was)
          outputs.exit.set(lane, was && !is)
          outputs.point.write(lane, is ? hit.point : null)
          outputs.normal.write(lane, is ? hit.normal : null)
          wasOver[owners[lane]] = +is
        }
      },
    }
  },
})

const NEARLY_STRAIGHT_UP = (89 * Math.PI) / 180
const UP = AXES['+y']
const CENTRE = { type: 'place', x: 0.5, y: 0.5 } as const

/**
 * Turns `main` left and right, and `head` (default: `main`) up and down, by the pointer's movement, and centres the
 * pointer. Pointer down is a positive angle, which looks up: set `invertY` for the other way.
 */
export const mouseLook = nodeType('mouseLook', {
  kind: 'action',
  inputs: {
    main: socket('object'),
    head: optionalSocket('object'),
    invertX: socket('boolean', false),
    invertY: socket('boolean', false),
    sensitivity: socket('number', 1),
    capYaw: socket('boolean', false),
    minYaw: socket('number', -NEARLY_STRAIGHT_UP),
    maxYaw: socket('number', NEARLY_STRAIGHT_UP),
    capPitch: socket('boolean', false),
    minPitch: socket('number', -NEARLY_STRAIGHT_UP),
    maxPitch: socket('number', NEARLY_STRAIGHT_UP),
    smoothing: socket('number', 0),
  },
  settings: { front: choiceSetting('-z', '+x') },
  memory: { started: bool(), yawStep: f64(), pitchStep: f64() },
  writes: POSE,
  setup({ world, inputs, settings, memory: { started, yawStep, pitchStep } }) {
    const poses = posesOf(world)
    const { pointer } = world.input
    const side = AXES[settings.front === '-z' ? '+x' : '-z']
    const ahead = vec3.cross(newVector(), UP, side)
    const [rotation, first, second] = [newQuaternion(), newVector(), newVector()]
    const turn = (lane: number, owner: number, yaw: number, pitch: number): void => {
      const share = 1 - 0.99 * inputs.smoothing.at(lane)
      yawStep[owner] += (yaw - yawStep[owner]) * share
      pitchStep[owner] += (pitch - pitchStep[owner]) * share
      const main = inputs.main.at(lane)
      const head = inputs.head.has(lane) && inputs.head.isThere(lane) ? inputs.head.at(lane) : main
      vec3.transformQuat(first, side, poses.relativeRotation(rotation, main))
      const yawNow = math.atan2(vec3.dot(first, ahead), vec3.dot(first, side))
      let yawThen = yawNow + yawStep[owner]
      if (inputs.capYaw.at(lane)) yawThen = clamp(yawThen, inputs.minYaw.at(lane), inputs.maxYaw.at(lane))
      if (yawThen !== yawNow) poses.turnAbout(main, UP, yawThen - yawNow, false)

      vec3.transformQuat(first, ahead, poses.relativeRotation(rotation, head))
      const pitchNow = math.atan2(first[1], vec3.transformQuat(second, UP, rotation)[1])
      let pitchThen = pitchNow + pitchStep[owner]
      if (inputs.capPitch.at(lane)) pitchThen = clamp(pitchThen, inputs.minPitch.at(lane), inputs.maxPitch.at(lane))
      if (pitchThen !== pitchNow) poses.turnAbout(head, side, pitchThen - pitchNow, true)
    }
    return {
      each(lane, owner): void {
        const scale = 2 * inputs.sensitivity.at(lane)
        const yaw = pointer.dx * (inputs.invertX.at(lane) ? scale : -scale)
        if (started[owner] === 1) turn(lane, owner, yaw, pointer.dy * (inputs.invertY.at(lane) ? -scale : scale))
        started[owner] = 1
        inputOf(world).apply(CENTRE)
      },
      idle(lane, owner): void {
        const isCoasting = Math.abs(yawStep[owner]) + Math.abs(pitchStep[owner]) > 1e-9
        if (isCoasting && inputs.main.has(lane) && inputs.main.isThere(lane)) turn(lane, owner, 0, 0)
      },
    }
  },
})
