import { createWorld, Look, math, Position, Rotation } from 'murmura'
import { Animated, animation } from 'murmura/animation'
import { AnimationMixer, Box3, Group, type Object3D } from 'three'
import type { GLTF } from 'three/addons/loaders/GLTFLoader.js'
import { clone } from 'three/addons/utils/SkeletonUtils.js'
import type { Subject } from './easel.ts'

const TICKS = 14

/** A copy of a model, this tall and facing -Z, as three's own mixer poses it. */
function posed({ scene, animations }: GLTF, height: number, clip: string, phase: number, seconds: number): Object3D {
  const copy = clone(scene)
  copy.updateMatrixWorld()
  const { min, max } = new Box3().setFromObject(copy, true)
  const mixer = new AnimationMixer(copy)
  const played = animations.find(({ name }) => name === clip)
  if (played) mixer.clipAction(played).play()
  mixer.update(phase * (played?.duration ?? 0) + seconds)
  copy.traverse((part) => Object.assign(part, { castShadow: true, receiveShadow: true, frustumCulled: false }))
  const stood = new Group().add(copy).rotateY(Math.PI)
  stood.scale.setScalar(height / (max.y - min.y))
  return stood
}

/** A row of a model, each turned another way and some way into one of the clips, between two ticks. */
export async function inClips(model: GLTF, height: number, clips: readonly string[]): Promise<Subject> {
  const world = await createWorld({ capacity: 16, plugins: [animation()] })
  const plain = clips.map((clip, index) => {
    const [x, y, phase] = [1.3 * (index - (clips.length - 1) / 2), 2.5 + index * 0.6, 0.1 + 0.2 * index]
    world.spawn(Position({ x }), Rotation(math.rotation({ y })), Look({ shape: 'model' }), Animated({ clip, phase }))
    return new Group()
      .add(posed(model, height, clip, phase, (TICKS - 0.5) * world.dt))
      .translateX(x)
      .rotateY(y)
  })
  world.step(TICKS)
  world.advance(world.dt / 2)
  return { world, plain, options: { shapes: { model: { model, height } } } }
}
