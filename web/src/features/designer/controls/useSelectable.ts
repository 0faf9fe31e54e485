import { useEffect, useRef } from 'react';
import { useDesign } from '../design';
import type { Place } from '../model/place';

/** The props of a button that selects a part. It comes into view when the part is selected from elsewhere. */
export function useSelectable(part: Place) {
  const { selection, select } = useDesign();
  const ref = useRef<HTMLButtonElement>(null);
  const isSelected = selection?.join('.') === part.id;
  useEffect(() => {
    if (isSelected) ref.current?.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'smooth' });
  }, [isSelected]);
  return { ref, 'aria-pressed': isSelected, onClick: () => select(part.path) };
}
