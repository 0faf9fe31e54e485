import { stepTypes } from '@/ui/stepTypes';
import type { Tone } from '@/ui/Tag';
import type { StepType } from '../model/steps';

const tones: Partial<Record<StepType, Tone>> = { approval: 'accent', task: 'warning', notice: 'success' };

/** The icon, name and colour of a type of step. Only the steps that reach people have a colour. */
export function lookOf(type: StepType) {
  return { ...stepTypes[type.toUpperCase() as Uppercase<StepType>], tone: tones[type] ?? 'muted' };
}
