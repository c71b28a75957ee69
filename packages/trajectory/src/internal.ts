export { despawnAfterTick } from './component/follow.ts'
export { type Followers, followersOf } from './component/followers.ts'
export { PLANES, secondAxis } from './component/plane.ts'
