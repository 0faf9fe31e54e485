import type { LucideIcon } from 'lucide-react';
import { type CSSProperties, type ReactNode, use } from 'react';
import type { Tone } from '@/ui/Tag';
import { ProblemLine } from '../controls/ProblemLine';
import { useSelectable } from '../controls/useSelectable';
import type { Place } from '../model/place';
import classes from './Card.module.css';
import { Moving } from './moving';

interface CardProps {
  part: Place;
  icon?: LucideIcon;
  tone: Tone;
  title: string;
  /** Blocks and branches are drawn lighter than the steps in which something happens. */
  shape?: 'block' | 'branch';
  movable?: boolean;
  /** Short facts below the text. */
  notes?: ReactNode;
  children?: ReactNode;
}

export function Card({ part, icon: Icon, tone, title, shape, movable, notes, children }: CardProps) {
  const { moving, setMoving } = use(Moving);
  return (
    <button
      type="button"
      className={classes.card}
      style={{ '--tone': `var(--${tone})` } as CSSProperties}
      data-shape={shape}
      data-moving={moving?.join('.') === part.id || undefined}
      draggable={movable}
      onDragStart={({ dataTransfer }) => {
        dataTransfer.setData('text/plain', title);
        setMoving(part.path);
      }}
      onDragEnd={() => setMoving(undefined)}
      {...useSelectable(part)}
    >
      <span className={classes.head}>
        {Icon && (
          <span className={classes.icon}>
            <Icon size={14} />
          </span>
        )}
        <span className={classes.title}>{title}</span>
      </span>
      {children && <span className={classes.text}>{children}</span>}
      {notes && <span className={classes.notes}>{notes}</span>}
      <ProblemLine part={part} />
    </button>
  );
}

export function CardNote({ icon: Icon, children }: { icon: LucideIcon; children: ReactNode }) {
  return (
    <span className={classes.note}>
      <Icon size={12} />
      <span>{children}</span>
    </span>
  );
}
