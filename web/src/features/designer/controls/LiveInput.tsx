import { Textarea, TextInput, type TextInputProps } from '@mantine/core';
import { useState } from 'react';
import classes from './controls.module.css';

export interface LiveInputProps
  extends Pick<
    TextInputProps,
    'label' | 'description' | 'placeholder' | 'size' | 'w' | 'flex' | 'rightSection' | 'inputMode'
  > {
  value: string;
  onChange: (text: string) => void;
  error?: string;
  'aria-label'?: string;
  type?: 'date' | 'datetime-local';
  multiline?: boolean;
  code?: boolean;
  /** Says why a text cannot be taken. It is shown, but not reported. */
  refuse?: (text: string) => string | undefined;
}

/**
 * A text input that reports every keystroke, trimmed. It shows what was typed for as long as that
 * still stands for the value, so that a trailing space or half a number is not taken away.
 */
export function LiveInput({ value, onChange, error, multiline, code, refuse, ...props }: LiveInputProps) {
  const [typed, setTyped] = useState<{ text: string; value: string; refusal?: string }>();
  const current = typed?.value === value ? typed : undefined;

  function change(text: string) {
    const refusal = text.trim() === value ? undefined : refuse?.(text.trim());
    setTyped({ text, value: refusal === undefined ? text.trim() : value, refusal });
    if (refusal === undefined) onChange(text.trim());
  }

  const shared = {
    ...props,
    value: current?.text ?? value,
    error: current?.refusal ?? error,
    spellCheck: code ? false : undefined,
    classNames: code ? { input: classes.code } : undefined,
    onChange: ({ target }: { target: { value: string } }) => change(target.value),
    onBlur: () => setTyped(undefined),
  };
  return multiline ? <Textarea autosize maxRows={8} {...shared} /> : <TextInput {...shared} />;
}
