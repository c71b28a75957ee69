/** A world's whole state at one moment, in memory. It can be restored many times, also into another world. */
export interface Snapshot {
  /** The world's tick when it was taken. */
  readonly tick: number
  /** What `world.hash()` gave at that moment. */
  hash(): string
}

/** State that a plugin keeps outside the world, such as a physics engine's. See `world.keep`. */
export interface ExternalState {
  /** Its name in saves. */
  readonly name: string
  /** A copy of the state, which the caller keeps. */
  save(): Uint8Array
  /**
   * Checks saved bytes (`undefined` if the save has none) and throws if they will not do, without changing anything.
   * Returns the function that puts them into effect, which runs after the rest of the world is restored.
   */
  load(bytes: Uint8Array | undefined): () => void
  /** Whether the bytes count in hashes. Turn it off if equal states can differ in bytes. Default: true. */
  readonly hashed?: boolean
}
