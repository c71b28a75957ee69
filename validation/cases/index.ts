import type { Case } from '../case.ts'
import { seyfried, wuppertal } from './bottlenecks.ts'
import { corner, corridorWalk, exitFlow, shutExits, startDelays, twoRooms } from './guidelines.ts'
import { counterflow, ownExits, speedsByAge } from './populations.ts'
import { blocks, circle } from './rvo2.ts'
import { fundamentalDiagram, singleFile, singleFileBand } from './speed-and-density.ts'
import { crowdOnAStair, downAStair, shortOrLong, threeStoreys, upAStair } from './stairs.ts'

/** Every case, in order of number. */
export const CASES: readonly Case[] = [
  corridorWalk,
  startDelays,
  corner,
  shutExits,
  twoRooms,
  singleFile,
  exitFlow,
  fundamentalDiagram,
  seyfried,
  wuppertal,
  circle,
  blocks,
  upAStair,
  downAStair,
  speedsByAge,
  threeStoreys,
  ownExits,
  crowdOnAStair,
  shortOrLong,
  singleFileBand,
  counterflow,
]
