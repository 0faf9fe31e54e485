import { TextInput, type TextInputProps } from '@mantine/core';
import { useState } from 'react';
import { readNumber } from './data';

interface NumberFieldProps extends Omit<TextInputProps, 'value' | 'onChange' | 'type'> {
  type: 'INTEGER' | 'DECIMAL';
  value: unknown;
  onChange: (value: unknown) => void;
}

/** A text input, because a number input passes its value through floating point. */
export function NumberField({ type, value, onChange, ...props }: NumberFieldProps) {
  const [typed, setTyped] = useState('');
  return (
    <TextInput
      {...props}
      inputMode={type === 'INTEGER' ? 'numeric' : 'decimal'}
      autoComplete="off"
      value={readNumber(typed, type) === (value ?? null) ? typed : String(value ?? '')}
      onChange={({ target }) => {
        setTyped(target.value);
        onChange(readNumber(target.value, type));
      }}
    />
  );
}
