import { figure, type Looks } from '../art.ts'

export default async (): Promise<Looks> => ({
  shapes: { cylinder: await figure({ gear: ['Hair'], height: 1.75 / 0.45 }) },
})
