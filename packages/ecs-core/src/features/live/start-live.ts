import type { World } from '../../api/world.ts'
import { checkCallback, checkOptions, MurmuraError } from '../../base/errors.ts'
import { engineOf } from '../../runtime/facade.ts'
import { originOf, type Scenario, type StartOptions, startScenario } from '../scenario.ts'
import { reloadScenario } from './reload-scenario.ts'

/** What `startLive` needs of vite's `import.meta.hot`. */
export interface HotModule {
  /** Lasts from one run of the module to the next. */
  readonly data: Record<string, unknown>
  on?(event: 'vite:error', listener: (payload: { err: { message: string } }) => void): void
}

/** Options of `startLive`. */
export interface LiveOptions extends StartOptions {
  /** `import.meta.hot`. Without it, as in a built page, the scenario just starts. */
  readonly hot?: HotModule
  /** Called with the first world and with each that takes its place, once the one before has been disposed. */
  readonly onWorld?: (world: World, scenario: Scenario, notes: readonly string[]) => void
  /** Called when the code cannot be loaded or started. The world that was running goes on. Default: `console.error`. */
  readonly onError?: (error: unknown) => void
}

/** A scenario that follows edits to its code. */
export interface Live {
  /** The world that is running, unless no version of the code has started yet. */
  readonly world: World | undefined
  /** Starts the latest code from its set-up. */
  restart(): Promise<void>
}

/** Gives a scenario, or a module whose default export is one. */
export type ScenarioLoader = () => Scenario | Promise<Scenario | { readonly default: Scenario }>

class LiveScenario implements Live {
  world: World | undefined = undefined
  load: ScenarioLoader
  options: LiveOptions = {}
  /** Why the server could not compile a module. The browser says only that it could not fetch it. */
  compileError: Error | undefined = undefined
  private queue: Promise<void> = Promise.resolve()

  constructor(load: ScenarioLoader) {
    this.load = load
  }

  restart(): Promise<void> {
    return this.renew(false)
  }

  /** Edits may come faster than worlds start, so they wait in line. */
  renew(keepsState: boolean): Promise<void> {
    const attempt = (): Promise<void> =>
      this.replace(keepsState).catch((error) => this.report(this.compileError ?? error))
    this.queue = this.queue.then(attempt, attempt)
    return this.queue
  }

  report(error: unknown): void {
    ;(this.options.onError ?? console.error)(error)
  }

  private async replace(keepsState: boolean): Promise<void> {
    const { hot, onWorld, onError, ...start } = this.options
    const loaded = await this.load()
    const scenario = (loaded && 'default' in loaded ? loaded.default : loaded) as Scenario
    const old = this.world
    const { world, notes } =
      old !== undefined && keepsState && originOf(old)?.name === scenario?.name
        ? await reloadScenario(old, scenario, start)
        : { world: await startScenario(scenario, start), notes: [] }
    engineOf(world).directory.takesLatest = hot !== undefined
    this.world = world
    world.onDispose(() => {
      if (this.world === world) this.world = undefined
    })
    old?.dispose()
    onWorld?.(world, scenario, notes)
  }
}

/**
 * Starts a scenario, in a module that accepts its own hot updates. Each time that module runs again, the running
 * world's state moves into one made from the edited code: `startLive(() => import('./scenario.ts'), { hot, onWorld })`.
 */
export async function startLive(load: ScenarioLoader, options: LiveOptions = {}): Promise<Live> {
  if (typeof load !== 'function') {
    throw new MurmuraError("startLive takes a function that loads the scenario: () => import('./scenario.ts').")
  }
  checkOptions('startLive', options, ['hot', 'onWorld', 'onError', 'params', 'seed', 'threads', 'autoplay'])
  for (const name of ['onWorld', 'onError'] as const) checkCallback(`startLive: "${name}"`, options[name])
  const data = options.hot?.data ?? {}
  data.murmura ??= new LiveScenario(load)
  const live = Object.assign(data.murmura as LiveScenario, {
    load,
    options,
    compileError: undefined as Error | undefined,
  })
  options.hot?.on?.('vite:error', ({ err }) => {
    // The message is coloured for a terminal.
    live.compileError = new MurmuraError(err.message.replace(/\p{Cc}\[[\d;]*m/gu, ''))
    live.report(live.compileError)
  })
  await live.renew(true)
  return live
}
