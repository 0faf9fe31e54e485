import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import classes from './Tag.module.css';

/** A meaning with a colour. Each is also a CSS variable, such as `--success`. */
export type Tone = 'muted' | 'accent' | 'success' | 'warning' | 'danger';

export function Tag({ tone = 'muted', icon: Icon, children }: { tone?: Tone; icon?: LucideIcon; children: ReactNode }) {
  return (
    <span className={classes.tag} style={{ color: `var(--${tone})` }}>
      {Icon && <Icon size={12} />}
      {children}
    </span>
  );
}
