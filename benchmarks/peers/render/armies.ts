// The gallery's figure, marching in a square. A step is the processor's share of a frame: a tick, and all that has to
// be ready for the GPU. Neither side uploads or draws.
import { readFileSync } from 'node:fs'
import { createWorld, Look, motion, Position, Rotation, Velocity, type World } from 'murmura'
import { Animated, animation } from 'murmura/animation'
import { createView } from 'murmura/render'
import {
  AnimationClip,
  AnimationMixer,
  Group,
  type InstancedBufferGeometry,
  type Mesh,
  OrthographicCamera,
  type SkinnedMesh,
} from 'three'
import { type GLTF, GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { clone } from 'three/addons/utils/SkeletonUtils.js'
import type { Contender } from '../../suite.ts'

const SPACING = 1.2
const PACE = 1.4
const STRIDE = 1.5
/** On each tick, one in this many changes its clip, so that about a tenth are in a cross-fade. */
const TURNS = 120
const GAITS = ['Walk', 'Run']

function loadFigure(): Promise<GLTF> {
  const bytes = readFileSync(new URL('../../../demos/gallery/art/figure.glb', import.meta.url))
  return new GLTFLoader().parseAsync(new Uint8Array(bytes).buffer, '')
}

async function march(count: number): Promise<World> {
  const world = await createWorld({ capacity: count, plugins: [motion(), animation()] })
  const { x, z } = world.store(Position)
  const side = Math.ceil(Math.sqrt(count))
  for (const e of world.spawnMany(count, Position, Rotation, Velocity({ z: -PACE }), Look({ shape: 'figure' })))
    [x[e], z[e]] = [e % side, e / side].map((step) => (step - side / 2) * SPACING)
  world.advance(world.dt / 2)
  return world
}

function workOf(world: World): Record<string, number> {
  const { z } = world.store(Position)
  const ids = world.query(Position).ids()
  return { figures: ids.length, sumOfZ: ids.reduce((sum, e) => sum + z[e], 0) }
}

/** `share` is how much of the army the camera sees. A rigid army is the same model without bones or clips. */
export async function instancedArmy(
  count: number,
  { animated, share = 2 }: { animated: boolean; share?: number },
): Promise<Contender> {
  const [world, figure] = await Promise.all([march(count), loadFigure()])
  if (animated) for (let e = 1; e <= count; e++) world.add(e, Animated({ clip: 'Walk', stride: STRIDE, stagger: true }))
  else figure.scene.traverse((part) => Reflect.deleteProperty(part, 'isSkinnedMesh'))
  const view = createView(world, { shapes: { figure: { model: figure, clips: animated ? GAITS : [] } } })
  const half = (Math.sqrt(count * share) * SPACING) / 2
  const camera = new OrthographicCamera(-half, half, half, -half, 1, 100).translateY(50).rotateX(-Math.PI / 2)
  const { clip } = world.store(Animated)
  const [walk, run] = GAITS.map((name) => world.intern(name))
  const triangles = (): number =>
    (view.object.getObjectsByProperty('name', 'figure') as Mesh<InstancedBufferGeometry>[]).reduce(
      (sum, { geometry }) => sum + (geometry.instanceCount * (geometry.index?.count ?? 0)) / 3,
      0,
    )
  return {
    step(): void {
      for (let e = 1 + (world.tick % TURNS); animated && e <= count; e += TURNS) clip[e] = clip[e] === walk ? run : walk
      world.advance(world.dt)
      camera.position.z = -PACE * world.time
      view.update(camera)
    },
    work: () => workOf(world),
    figures(): Record<string, number> {
      const submitted = triangles()
      view.update()
      return { 'share of triangles submitted': submitted / triangles() }
    },
    dispose: () => world.dispose(),
  }
}

/** A copy of the model and a mixer for each entity, as three's examples have it. */
export async function skinnedArmy(count: number): Promise<Contender> {
  const [world, figure] = await Promise.all([march(count), loadFigure()])
  const { x, y, z } = world.store(Position)
  const scene = new Group()
  const soldiers = Array.from({ length: count }, () => {
    const object = clone(figure.scene)
    const mixer = new AnimationMixer(object)
    const actions = GAITS.map((name) =>
      mixer.clipAction(AnimationClip.findByName(figure.animations, name) as AnimationClip),
    )
    const [{ skeleton }, ...others] = object.getObjectsByProperty('isSkinnedMesh', true) as SkinnedMesh[]
    for (const other of others) other.skeleton = skeleton
    actions[0].play()
    scene.add(object)
    return { object, mixer, actions, skeleton }
  })
  return {
    step(): void {
      for (let index = world.tick % TURNS; index < count; index += TURNS) {
        const [next, last] = soldiers[index].actions.reverse()
        next.reset().play().crossFadeFrom(last, 0.2)
      }
      world.advance(world.dt)
      soldiers.forEach(({ object, mixer }, index) => {
        object.position.set(x[index + 1], y[index + 1], z[index + 1])
        mixer.update((world.dt * PACE) / STRIDE)
      })
      // What the renderer does before it draws.
      scene.updateMatrixWorld()
      for (const { skeleton } of soldiers) skeleton.update()
    },
    work: () => workOf(world),
    dispose: () => world.dispose(),
  }
}
