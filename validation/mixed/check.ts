import {
  type Correction,
  diffSnapshots,
  type Input,
  loadWorld,
  playRecording,
  recordWorld,
  rollback,
  type Snapshot,
  saveWorld,
  startScenario,
  type World,
} from 'murmura'
import { Dice } from './dice.ts'
import { audit } from './ledger.ts'
import { EXPECTED } from './meddler.ts'
import { mixedProgram, Provoke } from './program.ts'

const TICKS = 40
const LAG = 4
const THRONG = 300

/** Runs an action that steps a world, and lets only the expected errors pass. */
function tolerate(action: () => void): void {
  try {
    action()
  } catch (error) {
    if (!EXPECTED.test((error as Error).message)) throw error
  }
}

/** One player's input for a tick. */
function feed(input: Input, tick: number, player: number): void {
  if (tick % 3 === player)
    input.send(Provoke, { who: [1, 2, 3].map((age) => (tick + age) * 2 ** 24 + age + player) }, { player })
  if (tick % 4 === 0) input[tick % 8 === 0 ? 'press' : 'release'](player === 0 ? 'KeyB' : 'KeyA')
}

function play(world: World, players = [0, 1]): void {
  for (const player of players) feed(world.input, world.tick, player)
  tolerate(() => world.step())
}

/**
 * Runs a random program straight through while its hooks keep books, and then in each way that must give the same
 * states: with restores, through files into new worlds, with late input, from its recording, and on more threads.
 * It throws at the first fault.
 */
export async function checkMixedProgram(seed: number, threads = 1): Promise<void> {
  const program = mixedProgram(seed, threads > 1 ? THRONG : 0)
  const dice = new Dice(~seed)
  const states: Snapshot[] = []
  const worlds: World[] = []
  const start = async (count = 1): Promise<World> =>
    worlds[worlds.push(await startScenario(program, { threads: count })) - 1]
  let way = 'straight through'
  const compare = (world: World): void => {
    if (world.hash() === states[world.tick].hash()) return
    throw new Error(`it differs in ${diffSnapshots(states[world.tick], world.snapshot())?.message}`)
  }
  try {
    const straight = await start()
    const recorder = recordWorld(straight, { hashEvery: 5 })
    for (states.push(straight.snapshot()); straight.tick < TICKS; states.push(straight.snapshot())) {
      play(straight)
      const fault = audit(straight)
      if (fault !== undefined) throw new Error(fault)
    }

    way = threads > 1 ? `with restores on ${threads} threads` : 'with restores'
    const rewound = await start(threads)
    while (rewound.tick < TICKS) {
      if (dice.oneIn(5)) {
        const snapshot = rewound.snapshot()
        for (let detour = 1 + dice.roll(6); detour > 0; detour--) play(rewound, [0])
        rewound.restore(snapshot)
      }
      play(rewound)
      compare(rewound)
    }

    way = 'through files'
    for (let loaded = await start(); loaded.tick < TICKS; compare(loaded)) {
      if (dice.oneIn(10)) {
        const file = saveWorld(loaded)
        loaded = await start()
        loadWorld(loaded, file)
      }
      play(loaded)
    }

    way = 'with late input'
    const late = await start()
    const history = rollback(late, { ticks: LAG })
    if (dice.oneIn(3)) void late.bitecs
    while (late.tick < TICKS) {
      const ticks = dice.times(LAG, (later) => late.tick + later)
      for (const _ of ticks) play(late, [1])
      const corrections = ticks.map((tick): Correction => ({ tick, feed: (input) => feed(input, tick, 0) }))
      tolerate(() => history.correct(corrections))
      compare(late)
      if (history.hash(ticks[1]) !== states[ticks[1]].hash()) throw new Error('the hash of a past tick differs')
    }

    way = 'from its recording'
    const divergence = playRecording(await start(), recorder.stop()).verify()
    if (divergence !== undefined) throw new Error('it diverges')
  } catch (cause) {
    throw new Error(`Mixed program ${seed}, run ${way}, at tick ${worlds.at(-1)?.tick}: ${(cause as Error).message}`, {
      cause,
    })
  } finally {
    for (const world of worlds) world.dispose()
  }
}
