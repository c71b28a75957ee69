import { checkName, checkOptions, MurmuraError, show } from '../base/errors.ts'
import type { Definition } from './definition.ts'
import type { System } from './system.ts'
import type { World } from './world.ts'

/** What a plugin brings to a world. */
export interface PluginOptions {
  readonly systems?: readonly System[]
  /** Definitions that a save may need. */
  readonly definitions?: readonly Definition[]
  /** Plugins that this one needs. Each is added, just before it, unless the world lists one of that name. */
  readonly requires?: readonly Plugin[]
  /** Runs before any system's set-up, and may be asynchronous. */
  readonly setup?: (world: World) => void | Promise<void>
}

/** A feature that a world can take on. */
export interface Plugin extends PluginOptions {
  readonly name: string
}

/** Defines a plugin. By convention a function of the same name returns it, as `motion()` does. */
export function plugin(name: string, options: PluginOptions): Plugin {
  checkName('A plugin', name)
  checkOptions(`Plugin "${name}"`, options, ['systems', 'definitions', 'requires', 'setup'])
  return { name, ...options }
}

/** The listed plugins with those they need, each after its needs. */
export function resolvePlugins(listed: readonly Plugin[]): Plugin[] {
  const chosen = new Map<string, Plugin>()
  for (const each of listed) {
    if (typeof each !== 'object' || typeof each?.name !== 'string' || 'options' in each) {
      const fix = typeof each === 'function' ? `Call it: ${(each as Plugin).name}().` : 'Systems go in "systems".'
      throw new MurmuraError(`createWorld: ${show(each)} in "plugins" is not a plugin. ${fix}`)
    }
    if (chosen.has(each.name)) throw new MurmuraError(`createWorld: plugin "${each.name}" is listed twice. Keep one.`)
    chosen.set(each.name, each)
  }
  const visited = new Set<string>()
  const ordered: Plugin[] = []
  const visit = (wanted: Plugin): void => {
    if (visited.has(wanted.name)) return
    visited.add(wanted.name)
    const actual = chosen.get(wanted.name) ?? wanted
    actual.requires?.forEach(visit)
    ordered.push(actual)
  }
  listed.forEach(visit)
  return ordered
}
