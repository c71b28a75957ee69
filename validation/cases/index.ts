import type { Case } from '../case.ts'
import { seyfried, wuppertal } from './bottlenecks.ts'
import { corner, corridorWalk, exitFlow, shutExits, startDelays, twoRooms } from './guidelines.ts'
import { blocks, circle } from './rvo2.ts'
import { fundamentalDiagram, singleFile } from './speed-and-density.ts'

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
]
