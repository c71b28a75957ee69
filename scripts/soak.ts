// `npm run soak -- [SCENARIO...]` runs each scenario at ten times its usual count, and for long at its usual one.
// It fails if memory keeps growing or an entity's place or speed stops being finite.
// `random-plans` is one more name: 1,000 offices, which every kind of walker must leave by fields and by meshes.
// `random-buildings` is the same on several storeys.
// `mixed-programs` is another: 2,000 random programs that mix the packages, each run in every way that must agree.
// `compiled-programs` is half as many random functions, compiled and held to what JavaScript gives.
// `scaling` is another: each operation at one and ten times the size. SOAK_ONLY picks its cases by a pattern.
// `study` is 10,000 runs, over which memory must stay flat.
import { pathToFileURL } from 'node:url'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { Position, Rotation, type Scenario, startScenario, Velocity, type World } from 'murmura'
import { bundledScenarios } from '../packages/cli/src/loader/bundled.ts'
import { kitOf } from '../packages/ecs-core/src/kit/index.ts'
import { checkMixedProgram } from '../validation/mixed/check.ts'
import { emptyOffice, type OfficeTrial, ROUTES, WALKERS } from '../validation/random-plans.ts'
import { BEHAVIOURS } from './scaling/behaviours.ts'
import { COMPOSING } from './scaling/composing.ts'
import { CORE } from './scaling/core.ts'
import { SPACE } from './scaling/space.ts'
import { sweepCase } from './scaling/sweep.ts'
import { soakCompiled } from './soak-compiled.ts'
import { soakStudy } from './soak-study.ts'

const PLANS = Number(process.env.SOAK_PLANS ?? 1000)
const PROGRAMS = Number(process.env.SOAK_PROGRAMS ?? 2000)
const SECONDS = Number(process.env.SOAK_SECONDS ?? 20)
const MOST_TICKS = 200_000
/** Growth over the second half of a run that still counts as flat: compiled code and buffers settle slowly. */
const ALLOWED_BYTES = 2_000_000
const ALLOWED_SHARE = 0.01

setFlagsFromString('--expose-gc')
const collectGarbage: () => void = runInNewContext('gc')

function bytesHeld(world: World): number {
  collectGarbage()
  collectGarbage()
  const { heapUsed, external } = process.memoryUsage()
  return heapUsed + external + kitOf(world).memory.used
}

function allFinite(world: World): boolean {
  return [Position, Rotation, Velocity].every((component) => {
    const ids = world.query(component).ids()
    return Object.values<Float32Array>(world.store(component)).every((column) =>
      ids.every((id) => Number.isFinite(column[id])),
    )
  })
}

async function soak(scenario: Scenario, count: number | undefined): Promise<boolean> {
  const world = await startScenario(scenario, { params: count === undefined ? {} : { count } })
  const halfWay = performance.now() + SECONDS * 500
  while (performance.now() < halfWay && world.tick < MOST_TICKS / 2) world.step()
  // The check's own queries take memory, so it comes first.
  const finiteAtFirst = allFinite(world)
  const before = bytesHeld(world)
  world.step(world.tick)
  const growth = bytesHeld(world) - before
  const problem = !(finiteAtFirst && allFinite(world))
    ? 'not finite'
    : growth > ALLOWED_BYTES + before * ALLOWED_SHARE
      ? 'grows'
      : ''
  const figures = `${world.entityCount} entities, ${world.tick} ticks, ${(growth / 1e6).toFixed(2)} MB more in the second half`
  console.log(`${problem ? `FAIL (${problem})` : 'ok'} ${scenario.name}: ${figures}`)
  world.dispose()
  return problem === ''
}

async function soakPlans(
  walker: OfficeTrial['walker'],
  route: OfficeTrial['route'],
  hasStoreys: boolean,
): Promise<boolean> {
  let emptied = 0
  for (let seed = 1; seed <= PLANS; seed++) {
    const { left } = await emptyOffice({ seed, walker, route, hasStoreys })
    if (left.length === 0) emptied++
    else console.log(`  office ${seed} keeps ${left.length}: ${left.slice(0, 3).join('; ')}`)
  }
  console.log(
    `${emptied === PLANS ? 'ok' : 'FAIL'} random-${hasStoreys ? 'buildings' : 'plans'}: ${emptied} of ${PLANS} empty of ${walker}, by ${route}`,
  )
  return emptied === PLANS
}

async function soakPrograms(): Promise<boolean> {
  let sound = 0
  for (let seed = 1; seed <= PROGRAMS; seed++) {
    await checkMixedProgram(seed, seed % 25 === 0 ? 2 + (seed % 2) : 1).then(
      () => sound++,
      (error: Error) => console.log(`  ${error.message}`),
    )
  }
  console.log(
    `${sound === PROGRAMS ? 'ok' : 'FAIL'} mixed-programs: ${sound} of ${PROGRAMS} keep their books and replay`,
  )
  return sound === PROGRAMS
}

const wanted = process.argv.slice(2)
const results: boolean[] = []
for (const [name, file] of bundledScenarios()) {
  if (wanted.length > 0 && !wanted.includes(name)) continue
  const scenario: Scenario = (await import(pathToFileURL(file).href)).default
  const usual = scenario.params.count as number | undefined
  for (const count of usual === undefined ? [usual] : [usual, usual * 10]) results.push(await soak(scenario, count))
}
for (const name of ['random-plans', 'random-buildings']) {
  if (wanted.length > 0 && !wanted.includes(name)) continue
  for (const walker of Object.keys(WALKERS) as OfficeTrial['walker'][]) {
    for (const route of ROUTES) results.push(await soakPlans(walker, route, name === 'random-buildings'))
  }
}
if (wanted.length === 0 || wanted.includes('mixed-programs')) results.push(await soakPrograms())
if (wanted.length === 0 || wanted.includes('compiled-programs'))
  results.push(await soakCompiled(Math.ceil(PROGRAMS / 2)))
if (wanted.length === 0 || wanted.includes('scaling')) {
  const only = new RegExp(process.env.SOAK_ONLY ?? '')
  for (const each of [...CORE, ...COMPOSING, ...BEHAVIOURS, ...SPACE])
    if (only.test(each.name)) results.push(await sweepCase(each))
}
if (wanted.length === 0 || wanted.includes('study')) results.push(await soakStudy(collectGarbage))
const failed = results.filter((passed) => !passed).length
console.log(`${results.length - failed} passed, ${failed} failed`)
process.exitCode = failed > 0 || results.length === 0 ? 1 : 0
