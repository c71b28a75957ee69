export { emptyHit } from './queries/probe.ts'
export { Touching } from './service.ts'
export { piecesFor, withoutPieces, withPieces } from './shapes/pieces.ts'
