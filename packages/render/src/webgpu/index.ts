// The entry `murmura/render/webgpu`: the view and the stage of `murmura/render`, for three's `WebGPURenderer`.
export { createStage, createView, type WebGPUStageOptions } from './create.ts'
export { lookTint } from './nodes.ts'
