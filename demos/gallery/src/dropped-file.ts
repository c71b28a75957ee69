import { Lifetime, Look, Position, type Scenario, scenario, startScenario, system, tag } from 'murmura'
import type { Demo } from './catalogue.ts'

const MARKS = 300
const ENDLESS_SECONDS = 10
const TRIAL_SECONDS = 5
/** The size of screen that published patterns expect. */
const SCREEN = [480, 640] as const

/** Dots mark the path at equal times, and one follower after another runs along it. */
async function trajectoryScenario(file: string, bytes: Uint8Array): Promise<Scenario> {
  const { parsePath, trajectories, trajectory } = await import('murmura/trajectory')
  const warnings: string[] = []
  const path = parsePath(bytes, { file, onWarning: (warning) => warnings.push(warning) })
  const seconds = Number.isFinite(path.endTime) && path.endTime ? path.endTime : ENDLESS_SECONDS
  const times = Array.from({ length: MARKS + 1 }, (_, index) => (seconds * index) / MARKS)
  const reach = Math.max(...times.map((time) => Math.hypot(...path.at(time)))) || 1
  const Followed = trajectory(file, path)
  const launch = system('launch', (world) => ({ tick }) => {
    if (tick % Math.ceil(Math.min(1, seconds / 4) / world.dt + 1) !== 0) return
    world.spawn(Followed, Lifetime({ seconds }), Look({ shape: 'glow', color: 0xffb238, size: reach / 9 }))
  })
  return scenario(file, {
    description: [
      `A ${path.type} trajectory, shown for ${seconds.toFixed(2)} s. The dots are equal times apart.`,
      ...warnings,
    ].join(' '),
    world: () => ({ plugins: [trajectories()], systems: [launch] }),
    setup(world) {
      const mark = Look({ shape: 'dot', color: 0x58c4dd, size: reach / 110 })
      for (const time of times) world.spawn(Followed({ time, timeScale: 0 }), mark)
    },
    view: () => ({ plane: 'xy', size: [reach * 2.2, reach * 2.2] }),
  })
}

/** The pattern fires, over and over, at a ring that follows the pointer. */
async function patternScenario(file: string, bytes: Uint8Array): Promise<Scenario> {
  const { Bullets, bulletPattern, bulletPatterns, bullets, parseBulletML } = await import('murmura/bullets')
  const source = parseBulletML(bytes, { file })
  if (source.tops.length === 0) throw new Error(source.warnings.join(' '))
  const Pattern = bulletPattern(file, source, { atEnd: 'repeat' })
  const Target = tag('Target')
  const follow = system('follow the pointer', (world) => () => {
    const { pointer, viewport } = world.input
    if (pointer.dx === 0 && pointer.dy === 0) return
    const perPixel = Math.max(SCREEN[0] / viewport.width, SCREEN[1] / viewport.height)
    const place = {
      x: (pointer.x - 0.5) * viewport.width * perPixel,
      y: (0.5 - pointer.y) * viewport.height * perPixel,
    }
    for (const target of world.query(Target).ids()) world.set(target, Position, place)
  })
  const played = scenario(file, {
    description: 'A BulletML pattern at rank 0.5.',
    controls: { Pointer: 'Move the target' },
    world: () => ({
      plugins: [bullets({ bounds: { min: [-560, -340], max: [560, 340] } }), bulletPatterns()],
      systems: [follow],
    }),
    setup(world) {
      const target = world.spawn(Target, Position({ y: -200 }), Look({ shape: 'ring', color: 0x6ee7d0, size: 14 }))
      world.spawn(Position({ y: 160 }), Pattern({ target }), Look({ shape: 'ring', size: 20 }))
    },
    counters: (world) => ({ bullets: world.use(Bullets).count }),
    view: () => ({ plane: 'xy', size: SCREEN }),
  })
  // Runaway recursion shows only when it runs, and must show before the pattern takes a demo's place.
  const trial = await startScenario(played)
  let hasFired = false
  trial.onTick(() => {
    hasFired ||= trial.use(Bullets).count > 0
  })
  try {
    trial.step(Math.round(TRIAL_SECONDS / trial.dt))
  } finally {
    trial.dispose()
  }
  const silence = `It fires nothing in its first ${TRIAL_SECONDS} s: see whether its top actions reach a <fire>.`
  return hasFired ? played : { ...played, description: `${played.description} ${silence}` }
}

/** The plan empties. What was doubtful in the file is told with it. */
async function planScenario(file: string, bytes: Uint8Array): Promise<Scenario> {
  const { evacuationScenario, parseFloorPlan } = await import('murmura/crowd')
  const parsed = await parseFloorPlan(bytes, { file })
  const evacuation = evacuationScenario(parsed)
  return { ...evacuation, description: [evacuation.description, ...parsed.warnings].join(' ') }
}

const GEOJSON = /"type"\s*:\s*"(Feature|FeatureCollection|GeometryCollection|(Multi)?Polygon)"/
const WKT_OR_DXF = /^\s*(SRID=|(MULTI)?POLYGON|GEOMETRYCOLLECTION|(0|999)\s*\n)/i

/** A floor plan, BulletML or trajectory file as a demo. */
export function demoOfFile(file: File): Demo {
  const load = async (): Promise<Scenario> => {
    const head = await file.slice(0, 4096).text()
    const isPlan = /\.(wkt|dxf|dwg|geojson)$/i.test(file.name) || WKT_OR_DXF.test(head) || GEOJSON.test(head)
    const isXml = /\.(xml|bml)$/i.test(file.name) || /^[^{[]*</.test(head.slice(0, 200))
    const scenarioOf = isPlan ? planScenario : isXml ? patternScenario : trajectoryScenario
    return scenarioOf(file.name, new Uint8Array(await file.arrayBuffer()))
  }
  // A restart must not read the file again: once it has changed on the disk, a browser refuses to.
  const loading = load()
  return { name: file.name, load: () => loading, sources: new Map([[file.name, () => file.text()]]) }
}
