import { fetchOnce } from '@/api/client';
import { graphql } from '@/api/graphql';

const DiagramQuery = graphql(`
  query Diagram($source: String!, $bpmn: Boolean!) {
    trialDefinition(source: $source) { bpmn @include(if: $bpmn) mermaid @skip(if: $bpmn) }
  }
`);

export const formats = ['yaml', 'bpmn', 'mmd'] as const;

/** Saves a definition's text as a file: as it is, as BPMN, or as a Mermaid diagram. */
export async function download(name: string, format: (typeof formats)[number], source: string) {
  let text = source;
  if (format !== 'yaml') {
    const { trialDefinition } = await fetchOnce(DiagramQuery, { source, bpmn: format === 'bpmn' });
    text = trialDefinition.bpmn ?? trialDefinition.mermaid ?? '';
  }
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement('a'), { href, download: `${name}.${format}` }).click();
  URL.revokeObjectURL(href);
}

/** Reads a file in the encoding that its XML declaration names, or else as UTF-8. Other bytes are an error. */
export async function readText(file: File): Promise<string> {
  const declared = /^<\?xml[^>]*encoding=["']([\w-]+)/.exec(await file.slice(0, 200).text())?.[1];
  return new TextDecoder(declared, { fatal: true }).decode(await file.arrayBuffer());
}
