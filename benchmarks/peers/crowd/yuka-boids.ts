import {
  AlignmentBehavior,
  CellSpacePartitioning,
  CohesionBehavior,
  EntityManager,
  SeparationBehavior,
  Vehicle,
} from 'yuka'
import type { Contender } from '../../suite.ts'
import { FLOCK, flockingWork, SCENE, starts } from './scene.ts'

/** yuka tests every cell for every boid, so neither small cells nor large ones are quick. 7 to 10 m is its best. */
const CELL_SIZE = 9

/** A flock in yuka, with its cell partitioning. */
export function yukaBoids(count: number): Contender {
  const manager = new EntityManager()
  const size = Math.sqrt(count)
  const cells = Math.round(size / CELL_SIZE)
  manager.spatialIndex = new CellSpacePartitioning(size, 1, size, cells, 1, cells)
  const behaviours = [
    Object.assign(new SeparationBehavior(), { weight: FLOCK.separation }),
    Object.assign(new AlignmentBehavior(), { weight: FLOCK.alignment }),
    Object.assign(new CohesionBehavior(), { weight: FLOCK.cohesion }),
  ]
  const boids = starts(count).map(({ x, z, headingX, headingZ }) => {
    const boid = new Vehicle()
    boid.position.set(x, 0, z)
    boid.velocity.set(headingX, 0, headingZ)
    boid.maxSpeed = SCENE.speed
    boid.maxForce = FLOCK.maxForce
    boid.updateNeighborhood = true
    boid.neighborhoodRadius = SCENE.range
    for (const behaviour of behaviours) boid.steering.add(behaviour)
    manager.add(boid)
    return boid
  })
  return {
    step: () => manager.update(1 / SCENE.tickRate),
    work: () => flockingWork(boids.map(({ position }) => position)),
  }
}
