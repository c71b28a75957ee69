/** Holds the first of some errors back, so that the work which follows a failure is still done. */
export class FirstError {
  private caught: { readonly error: unknown } | undefined = undefined

  get isSet(): boolean {
    return this.caught !== undefined
  }

  keep(error: unknown): void {
    this.caught ??= { error }
  }

  /** Calls a function, and keeps what it throws. */
  attempt<Argument = void>(action: (argument: Argument) => unknown, argument?: Argument): void {
    try {
      action(argument as Argument)
    } catch (error) {
      this.keep(error)
    }
  }

  /** Throws the error, if there is one, and forgets it. */
  rethrow(): void {
    const { caught } = this
    if (caught === undefined) return
    this.caught = undefined
    throw caught.error
  }
}
