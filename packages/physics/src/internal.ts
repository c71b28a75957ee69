export { emptyHit } from './queries/probe.ts'
export { InPlaceQueries } from './service.ts'
export { piecesFor, withoutPieces, withPieces } from './shapes/pieces.ts'
