import { basename } from 'node:path'
import type { Redis } from 'ioredis'

/** A study or a worker that uses the server. Each code has a queue of its own, so only this shows a mismatch. */
export interface Party {
  readonly code: string
  /** The name of its scenario's file. */
  readonly name: string
}

type Role = 'study' | 'worker'

const INTERVAL_MS = 1000
const REMEMBERED_SECONDS = 5

/** Keeps telling the server that we are here, and hears who is in the other role. Returns the function that stops it. */
export function attend(
  redis: Redis,
  role: Role,
  code: string,
  target: string,
  hear: (others: Party[]) => void,
): () => void {
  const [own, other] = (role === 'study' ? ['studies', 'workers'] : ['workers', 'studies']).map(
    (key) => `murmura:${key}`,
  )
  let isBusy = false
  const call = async (): Promise<void> => {
    if (isBusy) return
    isBusy = true
    try {
      // The server's clock, since those of machines differ.
      const now = Number((await redis.time())[0])
      await redis.zadd(own, now, `${code} ${encodeURIComponent(basename(target))}`)
      await redis.zremrangebyscore(other, 0, now - REMEMBERED_SECONDS)
      const members = await redis.zrangebyscore(other, '-inf', '+inf')
      hear(members.map((member) => member.split(' ')).map(([code, name]) => ({ code, name })))
    } catch {
      // The connection reports its own troubles, and the next call may do better.
    }
    isBusy = false
  }
  void call()
  const timer = setInterval(call, INTERVAL_MS)
  return () => clearInterval(timer)
}

/** Prints each line only the first time. */
export function sayOnce(): (line: string) => void {
  const said = new Set<string>()
  return (line) => {
    if (!said.has(line)) console.error(line)
    said.add(line)
  }
}
