import { Drawer } from '@mantine/core';
import { Suspense, useState } from 'react';
import { useLocation } from 'wouter';
import { OpenNavigation } from '@/ui/Page';
import { Loading } from '@/ui/States';
import { CrashBoundary } from './CrashBoundary';
import { t } from './messages';
import { Routes } from './Routes';
import classes from './Shell.module.css';
import { Sidebar } from './Sidebar';

export function Shell() {
  const [path] = useLocation();
  const [drawerOpen, setDrawerOpen] = useState(false);
  const closeDrawer = () => setDrawerOpen(false);

  return (
    <div className={classes.shell}>
      <div className={classes.side} data-print="hide">
        <Sidebar />
      </div>
      <Drawer.Root opened={drawerOpen} onClose={closeDrawer} size={260}>
        <Drawer.Overlay backgroundOpacity={0.35} />
        <Drawer.Content aria-label={t.navigation} bg="var(--canvas)">
          <Sidebar onNavigate={closeDrawer} />
        </Drawer.Content>
      </Drawer.Root>
      <main className={classes.main}>
        <OpenNavigation value={() => setDrawerOpen(true)}>
          <CrashBoundary resetKey={path}>
            <Suspense fallback={<Loading />}>
              <Routes />
            </Suspense>
          </CrashBoundary>
        </OpenNavigation>
      </main>
    </div>
  );
}
