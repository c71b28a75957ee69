import { Look } from 'murmura'
import { behaviorTree, hold, parallel, randomSequence, sequence, wait } from 'murmura/behavior-tree'
import { type BulletKind, type BulletPattern, bullet, bulletPattern, parseBulletML } from 'murmura/bullets'
import { COLORS } from './colors.ts'
import { BLOSSOMS, FANS, FOUNTAIN, NOOSE, PINWHEEL } from './patterns.ts'

const orb = (name: string, color: number, size: number): BulletKind =>
  bullet(name, { radius: size * 0.15, lifetime: 20 }, Look({ shape: 'glow', color, size }))

const KINDS = {
  petal: orb('petal', COLORS.petal, 2.3),
  dart: orb('dart', COLORS.dart, 2.3),
  seed: orb('seed', COLORS.seed, 4.5),
  spark: orb('spark', COLORS.spark, 1.8),
}

function pattern(name: string, text: string): BulletPattern {
  const source = parseBulletML(text, { file: name })
  const labels = Object.fromEntries(Object.entries(KINDS).filter(([label]) => source.labels.includes(label)))
  return bulletPattern(name, source, { scale: 0.2, labels })
}

const Pinwheel = pattern('pinwheel', PINWHEEL)
const Fans = pattern('fans', FANS)
const Blossoms = pattern('blossoms', BLOSSOMS)
const Fountain = pattern('fountain', FOUNTAIN)
const Noose = pattern('noose', NOOSE)

// `hold` keeps a pattern on the boss until it is done. Each tree starts over when it finishes.
export const Probe = behaviorTree(
  'Probe',
  sequence(hold(Pinwheel), randomSequence(hold(Fans), hold(Blossoms)), wait(0.4)),
)

export const Press = behaviorTree(
  'Press',
  randomSequence(parallel(hold(Blossoms({ rank: 0.8 })), hold(Fans)), hold(Noose), hold(Fountain({ rank: 0.7 }))),
)

export const Overwhelm = behaviorTree(
  'Overwhelm',
  parallel(hold(Pinwheel({ rank: 1 })), randomSequence(hold(Noose({ rank: 1 })), hold(Fountain({ rank: 0.3 })))),
)
