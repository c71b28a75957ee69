import { Animations, type Clip } from '@murmura/animation'
import { bool, type Entity } from '@murmura/ecs-core'
import { nodeType } from '../authoring/node-type.ts'
import { choiceSetting, definitionSetting, optionalSocket, socket } from '../authoring/sockets.ts'

const LAYER = { object: socket('object'), layer: socket('number', 0) }
const ANIMATION = 'animation'
const SLOWEST = 0.01
const MODES = {
  play: 'once',
  loop: 'loop',
  pingPong: 'pingPong',
  playStop: 'once',
  loopStop: 'loop',
  pingPongStop: 'pingPong',
} as const

const clipSetting = definitionSetting<Clip>('clip')
const asWeight = (weight: number): number => Math.min(1, Math.max(0, weight))

/**
 * Starts a clip unless the layer already plays it. The `Stop` modes end when `when` lapses. With `stopWhenDone`, a clip
 * that plays once pulses `finished` at its end and may start again; without, it stays there. Times are seconds.
 */
export const playAnimation = nodeType('playAnimation', {
  kind: 'action',
  inputs: {
    ...LAYER,
    start: socket('number', 0),
    end: optionalSocket('number'),
    priority: socket('number', 0),
    stopWhenDone: socket('boolean', true),
    weight: socket('number', 1),
    speed: socket('number', 1),
    blendIn: socket('number', 0),
  },
  settings: {
    clip: clipSetting,
    mode: choiceSetting(...(Object.keys(MODES) as (keyof typeof MODES)[])),
    blend: choiceSetting('mix', 'add'),
  },
  outputs: { started: 'boolean', running: 'boolean', finished: 'boolean', time: 'number' },
  memory: { isMine: bool() },
  writes: ANIMATION,
  setup({ world, inputs, settings: { clip, mode, blend }, outputs, memory: { isMine } }) {
    const animations = world.use(Animations)
    const endAt = (lane: number): number => (inputs.end.has(lane) ? inputs.end.at(lane) : clip.duration)

    function tend(lane: number, owner: Entity, isMet: boolean): void {
      const [id, layer] = [inputs.object.at(lane), inputs.layer.at(lane)]
      const speed = inputs.speed.at(lane) > 0 ? inputs.speed.at(lane) : SLOWEST
      const weight = asWeight(inputs.weight.at(lane))
      const isOnLayer = animations.clip(id, layer) === clip
      const isAtEnd =
        isOnLayer &&
        MODES[mode] === 'once' &&
        Math.abs(animations.time(id, layer) - endAt(lane)) <= (world.dt * speed) / 2
      const isPlaying = isOnLayer && animations.isPlaying(id, layer)
      if (!isPlaying && !isAtEnd) isMine[owner] = 0
      if (isMine[owner] === 0) {
        if (!isMet || isPlaying) return
        const [start, priority, blendIn] = [inputs.start.at(lane), inputs.priority.at(lane), inputs.blendIn.at(lane)]
        isMine[owner] = +animations.play(id, clip, {
          layer,
          mode: MODES[mode],
          start,
          end: endAt(lane),
          speed,
          weight,
          blend,
          blendIn,
          priority,
        })
        outputs.started.set(lane, isMine[owner] === 1)
      } else if (isAtEnd && inputs.stopWhenDone.at(lane)) {
        animations.stop(id, layer)
        animations.seek(id, endAt(lane), layer)
        outputs.finished.set(lane, true)
        isMine[owner] = 0
      } else if (!isMet && mode.endsWith('Stop')) {
        animations.stop(id, layer)
        isMine[owner] = 0
      } else animations.adjust(id, { layer, speed, weight })
    }

    function evaluate(lane: number, owner: Entity, isMet: boolean): void {
      tend(lane, owner, isMet)
      const [id, layer] = [inputs.object.at(lane), inputs.layer.at(lane)]
      if (animations.clip(id, layer) !== clip) return
      outputs.running.set(lane, animations.isPlaying(id, layer))
      outputs.time.set(lane, animations.time(id, layer))
    }

    const needed = [inputs.object, inputs.layer, inputs.speed, inputs.weight]
    return {
      each: (lane, owner) => evaluate(lane, owner, true),
      idle(lane, owner): void {
        if (isMine[owner] === 0) return
        if (needed.every((wire) => wire.has(lane)) && inputs.object.isThere(lane)) evaluate(lane, owner, false)
      },
    }
  },
})

/** Stops a layer where it is. */
export const stopAnimation = nodeType('stopAnimation', {
  kind: 'action',
  inputs: LAYER,
  writes: ANIMATION,
  setup:
    ({ world, inputs: { object, layer } }) =>
    (lane) =>
      world.use(Animations).stop(object.at(lane), layer.at(lane)),
})

/** Jumps to a time in a clip. A layer that is not playing it starts it first, held still if `freeze` is on. */
export const setAnimationFrame = nodeType('setAnimationFrame', {
  kind: 'action',
  inputs: { ...LAYER, time: socket('number'), freeze: socket('boolean', true), weight: socket('number', 1) },
  settings: { clip: clipSetting },
  writes: ANIMATION,
  setup({ world, inputs, settings: { clip } }) {
    const animations = world.use(Animations)
    return (lane) => {
      const [id, layer, weight] = [inputs.object.at(lane), inputs.layer.at(lane), asWeight(inputs.weight.at(lane))]
      if (animations.isPlaying(id, layer) && animations.clip(id, layer) === clip)
        animations.adjust(id, { layer, weight })
      else if (!animations.play(id, clip, { layer, weight, speed: inputs.freeze.at(lane) ? 0 : 1 })) return false
      return animations.seek(id, inputs.time.at(lane), layer)
    }
  },
})

/** Whether a layer is playing, and the name and time of the clip that it plays or last played. */
export const animationStatus = nodeType('animationStatus', {
  kind: 'condition',
  inputs: LAYER,
  outputs: { out: 'boolean', notPlaying: 'boolean', clip: 'text', time: 'number' },
  reads: ANIMATION,
  setup({ world, inputs: { object, layer }, outputs }) {
    const animations = world.use(Animations)
    return (lane) => {
      outputs.out.set(lane, animations.isPlaying(object.at(lane), layer.at(lane)))
      outputs.notPlaying.set(lane, !outputs.out.at(lane))
      outputs.clip.set(lane, animations.clip(object.at(lane), layer.at(lane))?.name ?? '')
      outputs.time.set(lane, animations.time(object.at(lane), layer.at(lane)))
    }
  },
})
