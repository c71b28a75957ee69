import type { Params, Scenario } from '@murmura/ecs-core'
import type { XmlElement } from '@murmura/formats/files'

/** The flags of `murmura check`. */
export interface CheckFlags {
  readonly treeVersion?: 3 | 4
}

/** What the commands can do with a kind of data file. Its functions throw a `MurmuraError` for a bad file. */
export interface FileHandler {
  /** Validates the file and says what it holds, such as `12 nodes`. Any further lines are notes. */
  check(bytes: Uint8Array, file: string): string | Promise<string>
  /** For files that refer to each other: takes all those of one command, and returns what stands in for `check`. */
  together?(files: ReadonlyMap<string, Uint8Array>, flags: CheckFlags): FileHandler['check']
  /** A scenario that previews the file, for `run` and `bench`. `params` are those that it is going to be started with. */
  preview?(bytes: Uint8Array, file: string, params: Params): Scenario | Promise<Scenario>
}

/** A kind of data file. It is told apart by its first bytes, its name, its XML root element or its JSON value. */
export interface FileType {
  /** With its article, as in `a BulletML pattern`. */
  readonly name: string
  readonly binary?: (bytes: Uint8Array) => boolean
  readonly extension?: RegExp
  readonly xml?: (root: Pick<XmlElement, 'name'>) => boolean
  readonly json?: (value: unknown) => boolean
  /** Imports the handler, so that a run loads only the readers that it needs. */
  readonly load: () => Promise<FileHandler>
}
