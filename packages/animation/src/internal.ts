export { checkClip } from './animations.ts'
export { EASINGS } from './easing.ts'
export { spansOf } from './layer.ts'
export { checkPlayOptions } from './playback.ts'
