import { createWorld, type WorldOptions } from '@murmura/ecs-core'
import { onTestFinished } from 'vitest'
import * as bt from '../../src/index.ts'

const RESULTS = { S: 'success', F: 'failure', R: 'running' } as const

export async function treeWorld(options: WorldOptions = {}) {
  const world = await createWorld({ capacity: 64, plugins: [bt.behaviorTrees()], ...options })
  onTestFinished(() => world.dispose())
  return world
}

/** Scripted leaves and their log: `A+` is a start, `A` a tick, `A.` an end and `A!` a halt. */
export function stage() {
  const log: string[] = []

  /** A leaf that gives the letters in turn and then repeats the last, or that asks a function. */
  function leaf(name: string, results: string | (() => boolean), define = bt.action) {
    let position = 0
    return define(name, () => ({
      onStart: () => log.push(`${name}+`),
      onTick() {
        log.push(name)
        if (typeof results === 'function') return results()
        return RESULTS[results[Math.min(position++, results.length - 1)] as 'S']
      },
      onEnd: () => log.push(`${name}.`),
      onHalt: () => log.push(`${name}!`),
    }))
  }

  async function start(root: bt.TreeNode, options: bt.TreeOptions = {}, worldOptions: WorldOptions = {}) {
    const tree = bt.behaviorTree('Test', root, options)
    const world = await treeWorld(worldOptions)
    const trees = world.use(bt.Trees)
    const e = world.spawn(tree)
    /** Ticks, and gives the root's statuses as letters. */
    const run = (ticks = 1) => {
      let letters = ''
      for (let tick = 0; tick < ticks; tick++) {
        world.step()
        const status = trees.status(e, tree)
        letters += status === 'skipped' ? 'K' : status[0].toUpperCase()
      }
      return letters
    }
    const keys = trees.blackboard(e)
    const runWith = (key: string, value: bt.Value, ticks = 1) => {
      keys.set(key, value)
      return run(ticks)
    }
    return { tree, world, trees, e, run, runWith, keys }
  }

  return { leaf, start, log, taken: () => log.splice(0).join(' ') }
}
