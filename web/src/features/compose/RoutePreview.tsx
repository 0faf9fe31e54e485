import { Skeleton, Text, Title } from '@mantine/core';
import { errorMessage, errorProblems } from '@/api/errors';
import { PlannedRoute } from '@/features/route/PlannedRoute';
import { t } from './messages';
import type { usePreview } from './usePreview';

function Body({ route, error }: ReturnType<typeof usePreview>) {
  if (error) return <Text c="dimmed">{errorProblems(error).length > 0 ? t.routeUnknown : errorMessage(error)}</Text>;
  if (!route) return <Skeleton h={64} />;
  return route.length > 0 ? <PlannedRoute steps={route} /> : <Text c="dimmed">{t.noSteps}</Text>;
}

export function RoutePreview({ preview }: { preview: ReturnType<typeof usePreview> }) {
  return (
    <section aria-label={t.route}>
      <Title order={2} size="h3">
        {t.route}
      </Title>
      <Text size="xs" c="dimmed" mb="md">
        {t.routeHint}
      </Text>
      <Body {...preview} />
    </section>
  );
}
