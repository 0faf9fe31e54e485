import { graphql, type ResultOf } from '@/api/graphql';

export const DocumentQuery = graphql(`
  query Document($id: ID!) {
    node(id: $id) { __typename ... on Document { id name contentType size url } }
  }
`);

export type StoredDocument = Extract<ResultOf<typeof DocumentQuery>['node'], { __typename: 'Document' }>;

export const documentIn = (data?: ResultOf<typeof DocumentQuery>) =>
  data?.node?.__typename === 'Document' ? data.node : undefined;

/** A PDF is held in memory to be shown, so a larger one is downloaded instead. */
const maxPreviewedPdf = 50_000_000;

export const isImage = ({ contentType }: StoredDocument) => /^image\/(png|jpeg|gif|webp|avif|bmp)$/.test(contentType);

export const canPreview = (document: StoredDocument) =>
  isImage(document) ||
  (document.contentType === 'application/pdf' && document.size <= maxPreviewedPdf && navigator.pdfViewerEnabled);
