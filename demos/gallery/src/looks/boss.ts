import { Health } from '../../../scenarios/boss/boss.ts'
import { type Looks, spriteSheet } from '../art.ts'

const clips = {
  petal: { from: 0, to: 3 },
  dart: { from: 4, to: 7 },
  seed: { from: 8, to: 11, frameRate: 20 },
  spark: { from: 12, to: 15, frameRate: 20 },
  ship: { from: 16, to: 19, frameRate: 30 },
  bolt: { from: 20, to: 23 },
  boss: { from: 24, to: 31, frameRate: 20 },
  burst: { from: 32, to: 39, frameRate: 20 },
}

export default async (): Promise<Looks> => ({
  params: { sprites: true },
  shapes: { sheet: { sprite: await spriteSheet(), columns: 8, rows: 5, clips } },
  bars: [{ value: [Health, 'value'], color: 0xff5d73, width: 18, height: 1.1, above: 1.5 }],
})
