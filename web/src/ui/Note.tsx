import type { LucideIcon } from 'lucide-react';
import type { AriaRole, CSSProperties, ReactNode } from 'react';
import classes from './Note.module.css';
import type { Tone } from './Tag';

interface NoteProps {
  tone: Tone;
  icon: LucideIcon;
  role?: AriaRole;
  children: ReactNode;
}

/** A tinted box for something that the reader should not miss. */
export function Note({ tone, icon: Icon, role, children }: NoteProps) {
  return (
    <div role={role} className={classes.note} style={{ '--tone': `var(--${tone})` } as CSSProperties}>
      <Icon />
      <div>{children}</div>
    </div>
  );
}
