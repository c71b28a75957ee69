import type { FileType } from './file-type.ts'

/** The data files that `check`, `run` and `bench` read. The first that matches is used. */
export const FILE_TYPES: readonly FileType[] = []
