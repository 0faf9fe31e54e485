import { Stack, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './Block.module.css';

/** A group of settings with its title beside it, or above it where there is no room. */
export function Block({ title, hint, children }: { title: string; hint?: string; children: ReactNode }) {
  return (
    <section className={classes.block}>
      <div className={classes.about}>
        <Title order={2}>{title}</Title>
        {hint && <p>{hint}</p>}
      </div>
      <Stack gap="md" className={classes.content}>
        {children}
      </Stack>
    </section>
  );
}
