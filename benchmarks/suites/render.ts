import { createWorld, Look, motion, Position, Velocity, type World } from 'murmura'
import { createView } from 'murmura/render'
import { BoxGeometry, InstancedMesh, Matrix4, type Mesh, MeshBasicMaterial } from 'three'
import { instancedArmy, skinnedArmy } from '../peers/render/armies.ts'
import { type Contender, suite } from '../suite.ts'

const COUNT = 200_000

/** Half a tick in, so that every later frame runs one tick and draws half-way to it. Both sides' times include the tick. */
async function createScene(): Promise<World> {
  const world = await createWorld({ capacity: COUNT, plugins: [motion()] })
  const { x, y } = world.store(Position)
  for (const id of world.spawnMany(COUNT, Position, Velocity({ x: 6, y: 1 }), Look({ shape: 'box' })))
    [x[id], y[id]] = [id % 7, id % 11]
  world.advance(world.dt / 2)
  return world
}

async function ours(): Promise<Contender> {
  const world = await createScene()
  const view = createView(world)
  return {
    step(): void {
      world.advance(world.dt)
      view.update()
    },
    work(): Record<string, number> {
      // What the vertex shader does with the attributes.
      const { nowX, beforeX, lookSlot } = (view.object.getObjectByName('box') as Mesh).geometry.attributes
      const sums = { instances: 0, sumOfX: 0 }
      for (let index = 0; index < lookSlot.count; index++) {
        if (lookSlot.getX(index) === 0) continue
        sums.instances++
        sums.sumOfX += beforeX.getX(index) + (nowX.getX(index) - beforeX.getX(index)) * world.alpha
      }
      return sums
    },
    dispose: () => world.dispose(),
  }
}

async function theirs(): Promise<Contender> {
  const world = await createScene()
  const mesh = new InstancedMesh(new BoxGeometry(), new MeshBasicMaterial(), COUNT)
  const drawn = world.query(Position, Look)
  const { x, y, z } = world.store(Position)
  const { size } = world.store(Look)
  const [beforeX, beforeY, beforeZ] = [x, y, z].map((column) => column.slice())
  const matrix = new Matrix4()
  const ids = drawn.ids()
  return {
    step(): void {
      beforeX.set(x)
      beforeY.set(y)
      beforeZ.set(z)
      world.advance(world.dt)
      const { alpha } = world
      for (let index = 0; index < ids.length; index++) {
        const id = ids[index]
        matrix.makeScale(size[id], size[id], size[id])
        matrix.setPosition(
          beforeX[id] + (x[id] - beforeX[id]) * alpha,
          beforeY[id] + (y[id] - beforeY[id]) * alpha,
          beforeZ[id] + (z[id] - beforeZ[id]) * alpha,
        )
        mesh.setMatrixAt(index, matrix)
      }
      mesh.instanceMatrix.needsUpdate = true
    },
    work: () => ({
      instances: mesh.count,
      sumOfX: (mesh.instanceMatrix.array as Float32Array).reduce(
        (sum, value, index) => (index % 16 === 12 ? sum + value : sum),
        0,
      ),
    }),
    dispose: () => world.dispose(),
  }
}

export default suite(
  {
    name: 'instances',
    peer: 'setMatrixAt',
    target: 5,
    tolerance: { sumOfX: 1e-6 },
    warmUp: 10,
    rounds: 31,
    stepsPerRound: 10,
    ours,
    theirs,
  },
  {
    name: 'animated',
    peer: 'ours, rigid',
    target: 0.5,
    warmUp: 10,
    rounds: 31,
    stepsPerRound: 5,
    ours: () => instancedArmy(50_000, { animated: true }),
    theirs: () => instancedArmy(50_000, { animated: false }),
  },
  {
    name: 'skinned-meshes',
    peer: 'SkinnedMesh and AnimationMixer',
    ours: () => instancedArmy(2000, { animated: true }),
    theirs: () => skinnedArmy(2000),
  },
  {
    name: 'culled',
    peer: 'ours, all in view',
    stepsPerRound: 5,
    ours: () => instancedArmy(50_000, { animated: true, share: 0.1 }),
    theirs: () => instancedArmy(50_000, { animated: true }),
  },
)
