import { lazy } from 'react';
import { Route, Switch } from 'wouter';
import { t } from '@/i18n/common';
import { Page } from '@/ui/Page';
import { NotFound } from '@/ui/States';

// Each of these folders exports its pages as the default of its index.tsx, and routes below its own name.
const sections = Object.entries(
  import.meta.glob<{ default: React.ComponentType }>(
    '../features/{designer,monitor,organization,integrations,explorer}/index.tsx',
  ),
).map(([file, load]) => ({ path: `/${file.split('/')[2]}/*?`, component: lazy(load) }));

export function Routes() {
  return (
    <Switch>
      {sections.map(({ path, component }) => (
        <Route key={path} path={path} component={component} />
      ))}
      <Route>
        <Page title={t.notFound}>
          <NotFound />
        </Page>
      </Route>
    </Switch>
  );
}
