import RAPIER from '@dimforge/rapier3d-compat'
import { createWorld, Position, Velocity } from 'murmura'
import { Awake, Body, ball, box, Collider, physics } from 'murmura/physics'
import { type Case, type Contender, suite } from '../suite.ts'

const COUNT = 5000
const SIDE = 71
const FLOOR_WIDTH = 1000

/** Where a ball starts, how fast it goes, and how well it bounces. */
type Scene = (index: number) => { x: number; y: number; z: number; speed: number; restitution: number }

const onGrid = (index: number): { x: number; z: number } => ({ x: (index % SIDE) * 2, z: Math.floor(index / SIDE) * 2 })
const bouncing: Scene = (index) => ({ ...onGrid(index), y: 0.75 + (index % 37) / 16, speed: 1, restitution: 0.9 })
const resting: Scene = (index) => ({ ...onGrid(index), y: 0.5, speed: 0, restitution: 0 })

async function ours(scene: Scene): Promise<Contender> {
  const world = await createWorld({ capacity: COUNT + 1, plugins: [physics()] })
  world.spawn(Collider({ shape: box(FLOOR_WIDTH, 1, FLOOR_WIDTH) }), Position({ y: -0.5 }))
  for (let index = 0; index < COUNT; index++) {
    const { x, y, z, speed, restitution } = scene(index)
    world.spawn(Body, Collider({ shape: ball(0.5), restitution }), Position({ x, y, z }), Velocity({ x: speed }))
  }
  const { y } = world.store(Position)
  return {
    step: () => world.step(),
    work: () => ({
      awake: world.query(Awake).count,
      sumOfY: [...world.query(Body).ids()].reduce((sum, id) => sum + y[id], 0),
    }),
    dispose: () => world.dispose(),
  }
}

/** Rapier alone: no events and no velocities, only the step and the poses of the awake bodies. */
async function bare(scene: Scene): Promise<Contender> {
  await RAPIER.init()
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 })
  world.createCollider(RAPIER.ColliderDesc.cuboid(FLOOR_WIDTH / 2, 0.5, FLOOR_WIDTH / 2).setTranslation(0, -0.5, 0))
  for (let index = 0; index < COUNT; index++) {
    const { x, y, z, speed, restitution } = scene(index)
    const body = RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y, z).setLinvel(speed, 0, 0).setUserData(index)
    const collider = RAPIER.ColliderDesc.ball(0.5).setRestitution(restitution)
    world.createCollider(
      collider.setRestitutionCombineRule(RAPIER.CoefficientCombineRule.Max),
      world.createRigidBody(body),
    )
  }
  const poses = new Float32Array(COUNT * 7)
  const position = { x: 0, y: 0, z: 0 }
  const rotation = { x: 0, y: 0, z: 0, w: 1 }
  let awake = 0
  const readPose = (body: RAPIER.RigidBody): void => {
    const at = (body.userData as number) * 7
    body.translation(position)
    body.rotation(rotation)
    poses[at] = position.x
    poses[at + 1] = position.y
    poses[at + 2] = position.z
    poses[at + 3] = rotation.x
    poses[at + 4] = rotation.y
    poses[at + 5] = rotation.z
    poses[at + 6] = rotation.w
    awake++
  }
  return {
    step(): void {
      awake = 0
      world.step()
      world.forEachActiveRigidBody(readPose)
    },
    work: () => ({ awake, sumOfY: poses.reduce((sum, value, at) => (at % 7 === 1 ? sum + value : sum), 0) }),
    dispose: () => world.free(),
  }
}

function against(name: string, scene: Scene, options: Partial<Case>): Case {
  const sides = { ours: () => ours(scene), theirs: () => bare(scene) }
  return { name, peer: 'bare Rapier', tolerance: { sumOfY: 0.01 }, stepsPerRound: 5, ...sides, ...options }
}

export default suite(
  against('bridge', bouncing, { target: 0.9, warmUp: 10 }),
  against('asleep', resting, { warmUp: 30 }),
)
