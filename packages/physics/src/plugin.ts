import { type Plugin, plugin, type Step, service, system, type Vector, type World } from '@murmura/ecs-core'
import { checkName, checkNumber, checkOptions, newPoint } from '@murmura/ecs-core/base'
import { Bridge } from './bridge/bridge.ts'
import { Layers } from './layers.ts'
import { loadRapier, type RapierBuild } from './rapier.ts'
import { assemble } from './runtime.ts'
import { Simulation } from './simulation.ts'
import { readVector } from './vectors.ts'

/** Options of `physics`. */
export interface PhysicsOptions {
  /** Metres per second squared. Default: `{ y: -9.81 }`. */
  readonly gravity?: Partial<Vector>
  /** The names of up to 15 collision layers beside `default`. */
  readonly layers?: readonly string[]
  /** Solver steps in a tick. More make tall stacks and long chains firmer, and cost more. Default: 4. */
  readonly substeps?: number
  /** Another build of Rapier, such as the deterministic or the SIMD one. Default: the standard build. */
  readonly rapier?: RapierBuild
}

const Running = service<Step>('the physics runtime', 'physics()')

const step = system('physics', (world) => world.use(Running), { phase: 'physics' })

/** The plugin for bodies, colliders, joints and characters. Rapier is loaded when the first world sets it up. */
export function physics(options: PhysicsOptions = {}): Plugin {
  checkOptions('physics', options, ['gravity', 'layers', 'substeps', 'rapier'])
  const gravity = readVector('physics: "gravity"', options.gravity ?? { y: -9.81 }, newPoint())
  const layers = new Layers(options.layers ?? [])
  const substeps = checkNumber('physics: "substeps"', options.substeps ?? 4, { integer: true, min: 1, max: 256 })
  if (options.rapier !== undefined) {
    checkOptions('physics: "rapier" is { name, module }', options.rapier, ['name', 'module'])
    checkName('physics: "rapier"', options.rapier.name)
  }
  const setting = { build: options.rapier?.name ?? 'standard', layers: layers.names, substeps }
  return plugin('physics', {
    systems: [step],
    async setup(world: World): Promise<void> {
      const simulation = new Simulation(await loadRapier(options.rapier), setting, world.dt)
      world.onDispose(() => simulation.free())
      world.keep(simulation)
      world.provide(Running, assemble(new Bridge(world, simulation, layers, gravity)))
    },
  })
}
