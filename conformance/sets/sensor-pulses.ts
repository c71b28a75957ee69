import assert from 'node:assert/strict'
import { createWorld, Position } from 'murmura'
import {
  actuator,
  Bricks,
  brickSet,
  controller,
  logicBricks,
  Message,
  type PulseOptions,
  property,
  type Sensor,
  sensor,
} from 'murmura/logic-bricks'
import { conformanceSet, readJson } from '../set.ts'

interface Trace {
  readonly sensor: 'property' | 'keyboard' | 'message' | 'always' | 'delay'
  readonly options: PulseOptions & { readonly delay?: number; readonly duration?: number; readonly repeat?: boolean }
  readonly input: string
  readonly active?: string
  readonly shared?: boolean
  readonly triggered: string
  readonly positive: string
  readonly runs: string
  readonly fires: string
}

const Raw = property('raw', 'boolean')
const NextActive = property('nextActive', 'boolean')
const Fires = property('fires', 'integer')

function sensorOf({ sensor: kind, options }: Trace): Sensor {
  if (kind === 'property') return sensor.property(Raw, { ...options, equals: true })
  if (kind === 'keyboard') return sensor.keyboard('KeyA', options)
  if (kind === 'message') return sensor.message('ping', options)
  if (kind === 'always') return sensor.always(options)
  return sensor.delay({ ...options, delay: { ticks: options.delay ?? 0 }, duration: { ticks: options.duration ?? 0 } })
}

async function replay(trace: Trace): Promise<void> {
  const { input, active = '1'.repeat(input.length) } = trace
  const subject = sensorOf(trace)
  let wasTriggered = false
  let wasPositive = false
  const Traced = brickSet('Traced', {
    controllers: [
      controller.and(sensor.property(NextActive, { equals: true }), actuator.state('one')),
      controller.and(sensor.property(NextActive, { equals: false }), actuator.state('two')),
      controller.script(sensor.always({ pulseTrue: true }), [], ({ world, owner }) => {
        wasPositive = world.use(Bricks).isPositive(owner, subject)
      }),
    ],
    states: {
      one: [
        controller.and(subject, [actuator.motion({ location: { x: 1 } }), actuator.property(Fires, { add: 1 })]),
        controller.script(subject, [], () => {
          wasTriggered = true
        }),
      ],
      two: trace.shared ? [controller.and(subject, [])] : [],
    },
  })
  const world = await createWorld({ capacity: 4, plugins: [logicBricks()] })
  try {
    const entity = world.spawn(Traced(active[0] === '1' ? 'one' : 'two'), Raw)
    const actual = { triggered: '', positive: '', runs: '', fires: '' }
    for (let tick = 0; tick < input.length; tick++) {
      wasTriggered = false
      world.add(entity, Position({ x: 0 }), Fires({ value: 0 }), Raw({ value: input[tick] === '1' }))
      world.set(entity, NextActive, { value: (active[tick + 1] ?? active[tick]) === '1' })
      world.input.hold('KeyA', input[tick] === '1')
      if (input[tick] === '1') world.events(Message).emit({ subject: 'ping' })
      world.step()
      actual.triggered += Number(wasTriggered)
      actual.positive += trace.positive[tick] === '-' ? '-' : Number(wasPositive)
      actual.runs += world.get(entity, Position).x
      actual.fires += world.get(entity, Fires).value
    }
    for (const [row, got] of Object.entries(actual)) {
      const wanted = trace[row as keyof typeof actual]
      assert.equal(got, wanted, `${row}: got ${got}, not ${wanted}`)
    }
  } finally {
    world.dispose()
  }
}

export default conformanceSet({
  source: 'sensor-pulses.json',
  cases: (path) =>
    readJson<{ cases: Trace[] }>(path).cases.map((trace, index) => ({
      name: `${index} ${trace.sensor} ${JSON.stringify(trace.options)}`,
      run: () => replay(trace),
    })),
})
