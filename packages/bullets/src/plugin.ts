import { MurmuraError, motion, not, type Plugin, phase, plugin, type Step, system, type World } from '@murmura/ecs-core'
import { checkChoice, checkNumber, checkOptions, show } from '@murmura/ecs-core/base'
import { type Plane, Trajectories, trajectories, type Vector2 } from '@murmura/trajectory'
import { PLANES } from '@murmura/trajectory/internal'
import { Bullet, Launched, Spent } from './components.ts'
import { volleys } from './firing/volleys.ts'
import { falling } from './flight.ts'
import { sweep } from './hits/sweep.ts'
import { homing } from './homing.ts'
import { hurtboxLayer } from './hurtbox-layer.ts'
import { Playfield } from './playfield.ts'
import { BulletRuntime, Bullets } from './service.ts'

/** Options of `bullets`. */
export interface BulletsOptions {
  /** The plane in which bullets fly and hit. Only `Ballistic` bullets and `Upright` hurtboxes use the third axis. Default: `xy`. */
  readonly plane?: Plane
  /** A bullet whose centre leaves this box of the plane is culled. Default: no bounds. */
  readonly bounds?: { readonly min: Readonly<Vector2>; readonly max: Readonly<Vector2> }
}

/** Nearly the largest 32-bit float, so that without bounds only positions that are not finite are culled. */
const FAR = 3e38

/** One world's bullets, for the systems of this package. */
export function runtimeOf(world: World): BulletRuntime {
  return world.use(Bullets) as BulletRuntime
}

function checkBounds(bounds: BulletsOptions['bounds']): number[] {
  if (bounds === undefined) return [-FAR, -FAR, FAR, FAR]
  checkOptions('bullets(): "bounds"', bounds, ['min', 'max'])
  const corner = (key: 'min' | 'max', floor: readonly number[]): number[] => {
    const place = `bullets(): "bounds.${key}"`
    if (bounds[key]?.length !== 2) throw new MurmuraError(`${place} must be [x, y], but got ${show(bounds[key])}.`)
    return [0, 1].map((axis) => checkNumber(`${place}[${axis}]`, bounds[key][axis], { above: floor[axis] }))
  }
  const min = corner('min', [])
  return [...min, ...corner('max', min)]
}

/** Runs after every system that may answer a hit, and before anything moves. */
const prepare = system(
  'bullets.prepare',
  (world): Step => {
    const { playfield, hostiles } = runtimeOf(world)
    const spent = playfield.kit.query(Spent)
    const spawnedByHand = world.query(Bullet, not(Launched))
    const steer = homing(playfield, hostiles)
    const fall = falling(playfield)
    return ({ dt }) => {
      steer(dt)
      for (const id of spawnedByHand.ids()) {
        playfield.startSweepHere(id)
        playfield.tables.launched.mark(id)
      }
      fall(dt)
      const doomed = spent.idsInPlace()
      playfield.kit.afterSystem(() => playfield.kit.despawnMany(doomed))
    }
  },
  { phase: phase('bullets', { before: 'move' }) },
)

const emit = system(
  'bullets.emit',
  (world): Step => {
    const { playfield, launchers, hostiles } = runtimeOf(world)
    return volleys(playfield, launchers, hostiles)
  },
  { phase: 'collide' },
)

/** The plugin that fires, steers, sweeps and culls bullets. It brings `motion()` and `trajectories()` with it. */
export function bullets(options: BulletsOptions = {}): Plugin {
  checkOptions('bullets()', options, ['plane', 'bounds'])
  const plane = checkChoice('bullets(): "plane"', options.plane ?? 'xy', PLANES)
  const bounds = checkBounds(options.bounds)
  const hits = system('bullets.hits', (world) => sweep(runtimeOf(world).playfield, bounds), {
    phase: 'collide',
    after: emit,
  })
  return plugin('bullets', {
    requires: [motion(), trajectories({ plane })],
    systems: [prepare, emit, hits],
    setup(world: World): void {
      if (world.use(Trajectories).plane !== plane) {
        throw new MurmuraError(`bullets() and trajectories() are in different planes. Give both { plane: '${plane}' }.`)
      }
      const playfield = new Playfield(world, plane)
      world.provide(Bullets, new BulletRuntime(playfield))
      world.debugLayers.push(hurtboxLayer(playfield))
    },
  })
}
