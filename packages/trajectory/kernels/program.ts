// The layouts that src/component/programs.ts writes. Most numbers fill a vector, so that one load fetches them.

// A program. Its terms follow, in the order of their starts.
export const NEARLY_ENDED = 0
export const LATEST_TIME = 16
export const ROUNDED_NEARLY_ENDED = 32
export const TERM_COUNT = 48
export const PLACEMENT = 52
export const PROGRAM_HEADER: usize = 64
/** The placement of a path that the kernel cannot evaluate. Those below are planes. */
export const BY_CALLER = 2

// A term.
export const START = 0
export const DURATION = 16
export const RATE = 32
export const HALF_CHANGE = 48
export const ROUNDED_START = 64
export const ROUNDED_DURATION = 80
export const TRAITS = 96
/** Twelve vectors at most. src/component/terms.ts says what they are for each kind. */
export const COEFFICIENTS = 112
export const TERM_BYTES: usize = 304

// The bits of a term's traits.
export const IS_ARC = 1
export const IS_CURVE = 2
export const STARTS_LATE = 4
export const ENDS = 8
export const CHANGES_RATE = 16
export const HAS_SUBCELLS = 32
