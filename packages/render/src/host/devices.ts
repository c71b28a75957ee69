/** A pad's buttons and axes in the order of the Gamepad API's standard mapping. */
export interface PadState {
  readonly buttons: readonly ({ readonly pressed: boolean; readonly value: number } | undefined)[]
  readonly axes: readonly number[]
}

/** The pads by index. A permissions policy may forbid asking, and then there are none. */
export function gamepads(): readonly (Gamepad | null)[] {
  try {
    return navigator.getGamepads?.() ?? []
  } catch {
    return []
  }
}

/** Whether an element has the pointer lock. The document names only the host of an element in a shadow root. */
export function hasPointerLock(element: HTMLElement): boolean {
  const root = (element.getRootNode?.() ?? document) as Partial<DocumentOrShadowRoot>
  return root.pointerLockElement === element
}
