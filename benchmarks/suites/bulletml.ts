import { createWorld, Position, type World } from 'murmura'
import { Bullet, bullet, bulletPattern, bulletPatterns, bullets, parseBulletML } from 'murmura/bullets'
import { linear, trajectory } from 'murmura/trajectory'
import { Interpreter } from '../peers/bulletml/interpreter.ts'
import { type Contender, suite } from '../suite.ts'

const COUNT = 200_000
/** Firing is spread over this many frames, so that some bullets' changes end in every frame. */
const FIRING_FRAMES = 100
const TURN = 0.7
const EDGE = 100_000
const field = bullets({ bounds: { min: [-EDGE, -EDGE], max: [EDGE, EDGE] } })
const Shot = bullet('shot', { lifetime: Infinity, pool: { size: COUNT } })

const fire = (label: string, direction = `type="sequence">${TURN}`): string =>
  `<fire><direction ${direction}</direction><speed>1</speed><bulletRef label="${label}"><param>1.5</param></bulletRef></fire>`

/** Each frame fires the two kinds of bullet in turn. */
const patternOf = (first: string, second: string): string => `<bulletml>
  <action label="top"><repeat><times>${FIRING_FRAMES}</times><action>
    ${fire(first, 'type="absolute">0')}${fire(second)}
    <repeat><times>${COUNT / FIRING_FRAMES / 2 - 1}</times><action>${fire(first)}${fire(second)}</action></repeat>
    <wait>1</wait>
  </action></repeat></action>
  <bullet label="plain"><action><wait>1</wait></action></bullet>
  <bullet label="turning"><action><repeat><times>9999</times><action>
    <changeDirection><direction type="sequence">$1</direction><term>100</term></changeDirection><wait>100</wait>
    <changeDirection><direction type="sequence">-1</direction><term>100</term></changeDirection><wait>100</wait>
  </action></repeat></action></bullet>
  <bullet label="accelerating"><action><repeat><times>9999</times><action>
    <changeSpeed><speed>$1</speed><term>100</term></changeSpeed><wait>100</wait>
    <changeSpeed><speed>0.5</speed><term>100</term></changeSpeed><wait>100</wait>
  </action></repeat></action></bullet>
</bulletml>`

function spread(points: readonly { x: number; y: number }[]): Record<string, number> {
  const sum = (axis: 'x' | 'y'): number => points.reduce((total, point) => total + Math.abs(point[axis]), 0)
  return { bullets: points.length, sumOfX: sum('x'), sumOfY: sum('y') }
}

function contenderOf(world: World): Contender {
  return {
    step: () => world.step(),
    work: () => spread(Array.from(world.query(Bullet).ids(), (id) => world.get(id, Position))),
    dispose: () => world.dispose(),
  }
}

async function patterned(text: string): Promise<Contender> {
  const world = await createWorld({ capacity: COUNT + 1, plugins: [field, bulletPatterns()] })
  world.spawn(bulletPattern('bench', parseBulletML(text), { bullet: Shot }))
  world.step(FIRING_FRAMES + 2)
  return contenderOf(world)
}

/** The same bullets in the same places, on a linear trajectory. */
async function onTrajectories(): Promise<Contender> {
  const world = await createWorld({ capacity: COUNT + 1, plugins: [field] })
  const Straight = trajectory('straight', linear({ speed: 60 }))
  const perFrame = COUNT / FIRING_FRAMES
  for (let index = 0; index < COUNT; index++) {
    const time = (FIRING_FRAMES + 1 - Math.floor(index / perFrame)) / 60
    world.spawn(Shot, Straight({ heading: 90 - (index % perFrame) * TURN, time }))
  }
  return contenderOf(world)
}

function interpreted(text: string): Contender {
  const game = new Interpreter(text, EDGE)
  for (let frame = 0; frame < FIRING_FRAMES + 2; frame++) game.step()
  return { step: () => game.step(), work: () => spread(game.bullets) }
}

const SCRIPTED = patternOf('turning', 'accelerating')
const timing = { tolerance: { sumOfX: 1e-5, sumOfY: 1e-5 }, warmUp: 4, rounds: 15, stepsPerRound: 10 }

export default suite(
  {
    name: 'flight',
    peer: 'linear trajectories',
    target: 0.4,
    ...timing,
    ours: () => patterned(patternOf('plain', 'plain')),
    theirs: onTrajectories,
  },
  {
    name: 'scripted',
    peer: 'object interpreter',
    target: 8,
    ...timing,
    ours: () => patterned(SCRIPTED),
    theirs: () => interpreted(SCRIPTED),
  },
)
