// The bits of a playhead's mode.
export const LOOPS: u32 = 1
/** `played` counts passes through the clip, not seconds. */
export const IN_PASSES: u32 = 2
export const STRIDES: u32 = 4
