import { BriefcaseBusiness } from 'lucide-react';
import { graphql } from '@/api/graphql';
import { UnitDialog, type UnitProps } from './UnitDialogs';
import { UnitList } from './UnitList';

const PositionsQuery = graphql(`
  query Positions($search: String, $after: Cursor) {
    units: positions(search: $search, after: $after) {
      nodes { id key name members(first: 1) { totalCount } }
      pageInfo { hasNextPage endCursor }
    }
  }
`);

const PositionDialog = (props: UnitProps) => <UnitDialog kind="position" {...props} />;

export function PositionsPage() {
  return <UnitList kind="position" icon={BriefcaseBusiness} query={PositionsQuery} dialog={PositionDialog} />;
}
