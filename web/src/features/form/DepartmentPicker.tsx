import { Select, type SelectProps } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useState } from 'react';
import { useQuery } from 'urql';
import { graphql } from '@/api/graphql';
import { t } from '@/i18n/common';

const DepartmentsQuery = graphql(`
  query DepartmentOptions($search: String) {
    departments(search: $search, first: 50) { nodes { id key name } }
  }
`);

const NameQuery = graphql(`
  query DepartmentName($key: String!) {
    department(key: $key) { id name }
  }
`);

export function useDepartmentName(key: string | null) {
  const [{ data }] = useQuery({
    query: NameQuery,
    variables: { key: key ?? '' },
    pause: !key,
    requestPolicy: 'cache-first',
  });
  return key && (data?.department?.name ?? key);
}

/** Picks a department, by key. */
export function DepartmentPicker(props: Omit<SelectProps, 'value'> & { value: string | null }) {
  const name = useDepartmentName(props.value);
  const [typed, setTyped] = useState('');
  const [search] = useDebouncedValue(typed === name ? '' : typed, 150);
  const [{ data }] = useQuery({ query: DepartmentsQuery, variables: { search } });
  const found = data?.departments.nodes.map((department) => ({ value: department.key, label: department.name })) ?? [];
  const chosen =
    props.value && !found.some(({ value }) => value === props.value) ? [{ value: props.value, label: name ?? '' }] : [];

  return (
    <Select
      searchable
      clearable
      data={[...found, ...chosen]}
      filter={() => found}
      onSearchChange={setTyped}
      nothingFoundMessage={data ? t.noMatches : t.loading}
      {...props}
    />
  );
}
