export { animationStatus, playAnimation, setAnimationFrame, stopAnimation } from './animation.ts'
export { getSensor, runActuator } from './bricks.ts'
export {
  appendItem,
  getItem,
  getKey,
  getKeys,
  initDictionary,
  initDictionaryFromItem,
  initList,
  listFromItems,
  listLength,
  loop,
  removeItem,
  removeKey,
  setItem,
  setKey,
} from './containers.ts'
export { call, getGlobal, print, setGlobal } from './data.ts'
export {
  once,
  onInit,
  onNextTick,
  onUpdate,
  onValueChanged,
  onValueChangedTo,
  receiveEvent,
  sendEvent,
  sendMessage,
} from './events.ts'
export { formula } from './formula.ts'
export {
  cursorVisibility,
  getResolution,
  keyDown,
  keyUp,
  mouseButton,
  mouseButtonOver,
  mouseButtonUp,
  mouseLook,
  mouseMoved,
  mouseOver,
  mouseStatus,
  mouseWheel,
  setMousePosition,
} from './input.ts'
export {
  allOf,
  and,
  andNot,
  anyOf,
  branch,
  compare,
  isNull,
  not,
  notNull,
  or,
  orNot,
  valueSwitch,
  xor,
} from './logic.ts'
export {
  absolute,
  clamp,
  interpolate,
  mapRange,
  math,
  randomFloat,
  randomInteger,
  randomItem,
  randomVector,
  threshold,
  withinRange,
} from './maths.ts'
export {
  addObject,
  findObject,
  getChild,
  getChildren,
  getName,
  getOwner,
  getParent,
  isVisible,
  removeObject,
  removeParent,
  setParent,
  setVisibility,
  spawnFromPool,
} from './objects.ts'
export { followPath, getCurvePoints, moveToWithNavmesh } from './paths.ts'
export {
  addJoint,
  characterJump,
  characterStatus,
  characterWalk,
  collision,
  getGravity,
  setCollisionLayers,
  setDynamics,
  setGravity,
  setPhysics,
} from './physics.ts'
export {
  getAngularVelocity,
  getAxisVector,
  getPosition,
  getRotation,
  getScale,
  getVelocity,
  setAngularVelocity,
  setPosition,
  setRotation,
  setScale,
  setVelocity,
} from './poses.ts'
export {
  copyProperty,
  evaluateProperty,
  getProperty,
  hasProperty,
  modifyProperty,
  setProperty,
  toggleProperty,
} from './properties.ts'
export { cameraRay, mouseRay, projectileRay, ray } from './rays.ts'
export { barrier, delay, getTimeScale, pulsify, setTimeScale, timeData, timer, tween } from './time.ts'
export {
  alignAxisToVector,
  applyForce,
  applyImpulse,
  applyMovement,
  applyRotation,
  applyTorque,
  moveTo,
  rotateTo,
  translate,
} from './transformations.ts'
export { addTree, executeTree, startTree, stopTree, treeStatus } from './trees.ts'
export {
  eulerToMatrix,
  getDistance,
  matrixToEuler,
  splitVector,
  vectorAngle,
  vectorLength,
  vectorMath,
  vectorXY,
  vectorXYZ,
} from './vectors.ts'
