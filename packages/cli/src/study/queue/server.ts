import { MurmuraError } from '@murmura/ecs-core'
import type { Redis } from 'ioredis'

const CONNECT_MS = 10_000

/** A Redis server that has answered, with the library that speaks to it. */
export interface Server {
  readonly bullmq: typeof import('bullmq')
  readonly redis: Redis
  /** Its URL without the user and the password. Only this may be shown. */
  readonly address: string
}

export function queueName(code: string): string {
  return `murmura-${code}`
}

/** No message may quote the text, since a password that was written wrongly can be anywhere in it. */
function parseUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined
  const isWhole =
    url && /^rediss?:$/.test(url.protocol) && url.host && /^(\/\d*)?$/.test(url.pathname + url.search + url.hash)
  if (isWhole && !/%(?![\da-f]{2})/i.test(text)) return url
  throw new MurmuraError(
    '--queue must be like redis://HOST:PORT or rediss://USER:PASSWORD@HOST:PORT/DATABASE. ' +
      'Percent-encode the signs in a password, or set MURMURA_QUEUE_PASSWORD.',
  )
}

async function loadLibraries(): Promise<[typeof import('bullmq'), { Redis: typeof Redis }]> {
  return Promise.all([import('bullmq'), import('ioredis')]).catch((error) => {
    if (!/MODULE_NOT_FOUND/.test(error.code)) throw error
    throw new MurmuraError('A queue needs BullMQ and its driver. Install them: npm install bullmq@6 ioredis@6')
  })
}

/** Connects, or says why it cannot. From then on, a server that goes away is waited for. */
export async function connect(text: string): Promise<Server> {
  const url = parseUrl(text)
  const address = `${url.protocol}//${url.host}${url.pathname}`
  const [bullmq, { Redis }] = await loadLibraries()
  const redis = new Redis({
    host: url.hostname.replace(/^\[|\]$/g, ''),
    port: Number(url.port || 6379),
    db: Number(url.pathname.slice(1)),
    username: decodeURIComponent(url.username) || undefined,
    password: decodeURIComponent(url.password) || process.env.MURMURA_QUEUE_PASSWORD,
    tls: url.protocol === 'rediss:' ? {} : undefined,
    maxRetriesPerRequest: null,
    retryStrategy: (tries) => Math.min(2000, 100 * tries),
  })
  const problem = await new Promise<string | undefined>((settle) => {
    // Only the message: the error itself holds the command that failed, which may be the one with the password.
    redis
      .on('error', (error: NodeJS.ErrnoException) => settle(error.message || error.code))
      .once('ready', () => settle(undefined))
    setTimeout(settle, CONNECT_MS, 'it does not answer').unref()
  })
  if (problem !== undefined) {
    redis.disconnect()
    const fix = /AUTH|WRONGPASS/.test(problem) ? 'Check the password.' : 'Check that redis-server is running there.'
    throw new MurmuraError(`Cannot use the queue at ${address}: ${problem.replace(/\.$/, '')}. ${fix}`)
  }
  let isAway = false
  redis.on('reconnecting', () => {
    if (!isAway) console.error(`The queue at ${address} does not answer. Waiting for it.`)
    isAway = true
  })
  redis.on('ready', () => {
    if (isAway) console.error(`The queue at ${address} is back.`)
    isAway = false
  })
  return { bullmq, redis, address }
}
