import { isAbsolute, relative } from 'node:path'
import { fileURLToPath } from 'node:url'
import { MurmuraError } from '@murmura/ecs-core'
import { messageOf } from '@murmura/ecs-core/base'

const packagesFolder = fileURLToPath(new URL('../../..', import.meta.url))

/** A path as short as it can be from the working folder. */
function displayPath(path: string): string {
  const fromHere = relative('.', path)
  return fromHere.startsWith('..') ? path : fromHere
}

/** The innermost place in the user's own code that an error passed through. */
function placeOf(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined
  const frames = (error.stack ?? '').matchAll(/^\s+at (?:async )?(?:.*? \()?(.+?)(:\d+:\d+)\)?$/gm)
  for (const [, location, position] of frames) {
    const path = location.startsWith('file:') ? fileURLToPath(location) : location
    const isUsers = isAbsolute(path) && !path.startsWith(packagesFolder) && !/[\\/](node_modules|bin)[\\/]/.test(path)
    if (isUsers) return placeOf(error.cause) ?? displayPath(path) + position
  }
  return placeOf(error.cause)
}

function stackOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error)
  return error.cause === undefined ? `${error.stack}` : `${error.stack}\nCaused by ${stackOf(error.cause)}`
}

/** A user's mistake is a message and a place. Only a fault of ours, or MURMURA_STACK=1, shows a stack. */
export function describeFailure(error: unknown): string {
  const place = placeOf(error)
  if (process.env.MURMURA_STACK || !(error instanceof MurmuraError || place)) return stackOf(error)
  return `error: ${messageOf(error)}${place ? `\n  at ${place}` : ''}`
}
