/** Stands in for the list of something that no longer exists. */
export const noPage = { nodes: [], pageInfo: { hasNextPage: false, endCursor: null } };
