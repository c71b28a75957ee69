// The figure's clips, each a function from the share of the clip that has passed to a pose.
import { AnimationClip, Euler, Quaternion, QuaternionKeyframeTrack, VectorKeyframeTrack } from 'three'

const KEYS = 16
const HIP_HEIGHT = 0.86
const BONES = ['hips', 'chest', 'head', 'armL', 'armR', 'forearmL', 'forearmR', 'thighL', 'thighR', 'shinL', 'shinR']

/** Euler angles by bone; a limb swings forward by a negative X. `shift` moves the hips. */
type Pose = Readonly<Record<string, readonly number[]>>

const wave = (share: number): number => Math.sin(2 * Math.PI * share)
const ease = (share: number, from: number, to: number): number => {
  const part = Math.min(1, Math.max(0, (share - from) / (to - from)))
  return part * part * (3 - 2 * part)
}

const gait =
  (swing: number, lean: number, elbow: number) =>
  (share: number): Pose => {
    const step = wave(share) * swing
    const knee = (at: number): number => 0.1 + 1.7 * swing * Math.max(0, wave(at + 0.33))
    return {
      shift: [0, -0.11 * step * step, 0],
      hips: [0, -0.15 * step],
      chest: [lean, 0.35 * step],
      head: [-lean / 2, -0.2 * step],
      thighL: [-step - lean / 2],
      thighR: [step - lean / 2],
      shinL: [knee(share)],
      shinR: [knee(share + 0.5)],
      armL: [0.9 * step, 0, 0.08],
      armR: [-0.9 * step, 0, -0.08],
      forearmL: [-elbow],
      forearmR: [-elbow],
    }
  }

const idle = (share: number): Pose => ({
  shift: [0, 0.008 * wave(2 * share), 0],
  chest: [0.02 * wave(2 * share), 0.1 * wave(share)],
  head: [0, 0.5 * wave(share)],
  armL: [0, 0, 0.1],
  armR: [0, 0, -0.1],
  forearmL: [-0.25],
  forearmR: [-0.35],
})

const STANCE = { shift: [0, -0.05, 0], thighL: [-0.45], shinL: [0.4], thighR: [0.25], shinR: [0.2] }

function attack(share: number): Pose {
  const raised = ease(share, 0, 0.4) - ease(share, 0.4, 0.55)
  const struck = ease(share, 0.4, 0.55) - ease(share, 0.65, 1)
  return {
    ...STANCE,
    chest: [0.35 * struck - 0.15 * raised, 0.5 * struck - 0.5 * raised],
    armR: [-0.5 - 2 * raised - 0.2 * struck, 0, -0.2],
    forearmR: [-0.6 + 0.7 * struck],
    armL: [-0.6, -0.7, 0.2],
    forearmL: [-1],
  }
}

function shoot(share: number): Pose {
  const kick = ease(share, 0, 0.07) - ease(share, 0.07, 0.4)
  return {
    ...STANCE,
    chest: [-0.12 * kick],
    armR: [-0.9 + 0.2 * kick, 0, 0.2],
    forearmR: [-0.7 - 0.4 * kick],
    armL: [-1.25, 0, -0.7],
    forearmL: [-0.3],
  }
}

const cheer = (share: number): Pose => ({
  shift: [0, 0.12 * Math.max(0, wave(share)), 0],
  head: [-0.2],
  armL: [0, 0, 2.5 + 0.3 * wave(share)],
  armR: [0, 0, -2.5 - 0.3 * wave(share)],
})

function die(share: number): Pose {
  const fallen = ease(share, 0.1, 0.8)
  const buckled = Math.sin(Math.PI * fallen)
  return {
    shift: [0, -0.7 * fallen, -0.4 * fallen],
    hips: [-1.55 * fallen],
    head: [0.4 * buckled, 0.6 * fallen],
    thighL: [-0.6 * buckled, 0, 0.2 * fallen],
    thighR: [-0.4 * buckled, 0, -0.2 * fallen],
    shinL: [1.2 * buckled],
    shinR: [0.9 * buckled],
    armL: [-buckled, 0, 1.1 * fallen],
    armR: [-buckled, 0, -0.8 * fallen],
  }
}

function clip(name: string, seconds: number, poseAt: (share: number) => Pose): AnimationClip {
  const times = Array.from({ length: KEYS + 1 }, (_, key) => (seconds * key) / KEYS)
  const poses = times.map((time) => poseAt(time / seconds))
  const turns = BONES.map((bone) => {
    const keys = poses.flatMap((pose) =>
      new Quaternion().setFromEuler(new Euler(...((pose[bone] ?? []) as [number]))).toArray(),
    )
    return new QuaternionKeyframeTrack(`${bone}.quaternion`, times, keys)
  })
  const places = poses.flatMap(({ shift: [x, y, z] }) => [x, HIP_HEIGHT + y, z])
  return new AnimationClip(name, seconds, [...turns, new VectorKeyframeTrack('hips.position', times, places)])
}

/** A pass of Walk covers about 1.5 m, and one of Run 2.6 m. */
export function createClips(): AnimationClip[] {
  return [
    clip('Idle', 4, idle),
    clip('Walk', 1, gait(0.5, 0.04, 0.3)),
    clip('Run', 0.7, gait(0.85, 0.25, 1.2)),
    clip('Attack', 0.8, attack),
    clip('Shoot', 1, shoot),
    clip('Cheer', 0.6, cheer),
    clip('Die', 0.8, die),
  ]
}
