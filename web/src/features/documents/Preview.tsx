import { Button, Group, Modal } from '@mantine/core';
import { Download } from 'lucide-react';
import { useEffect, useState } from 'react';
import { t as common } from '@/i18n/common';
import { ErrorNote } from '@/ui/ErrorNote';
import { Loading } from '@/ui/States';
import classes from './Documents.module.css';
import { isImage, type StoredDocument } from './document';
import { t } from './messages';

/**
 * The server sends every document as a download, so a frame cannot show it from there. This
 * copy is typed as a PDF whatever it holds, and so never runs as a page.
 */
function Pdf({ document }: { document: StoredDocument }) {
  const [{ copy, error }, setState] = useState<{ copy?: string; error?: unknown }>({});

  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    async function load() {
      const response = await fetch(document.url, { signal });
      if (!response.ok) throw new Error(t.unavailable);
      const url = URL.createObjectURL(new Blob([await response.blob()], { type: 'application/pdf' }));
      signal.addEventListener('abort', () => URL.revokeObjectURL(url));
      setState({ copy: url });
    }
    load().catch((failure) => signal.aborted || setState({ error: failure }));
    return () => controller.abort();
  }, [document.url]);

  if (error) return <ErrorNote error={error} />;
  return copy ? <iframe className={classes.pdf} title={document.name} src={`${copy}#navpanes=0`} /> : <Loading />;
}

export function Preview({ document, onClose }: { document: StoredDocument; onClose: () => void }) {
  return (
    <Modal.Root opened onClose={onClose} size={1000} yOffset="4dvh" xOffset={8} radius="lg">
      <Modal.Overlay backgroundOpacity={0.6} />
      <Modal.Content>
        <Modal.Header>
          <Modal.Title className={classes.name}>{document.name}</Modal.Title>
          <Group gap="xs" wrap="nowrap" flex="none">
            <Button
              component="a"
              href={document.url}
              download
              variant="default"
              size="xs"
              leftSection={<Download size={14} />}
            >
              {t.download}
            </Button>
            <Modal.CloseButton aria-label={common.close} />
          </Group>
        </Modal.Header>
        <Modal.Body>
          {isImage(document) ? (
            <img className={classes.image} src={document.url} alt={document.name} />
          ) : (
            <Pdf document={document} />
          )}
        </Modal.Body>
      </Modal.Content>
    </Modal.Root>
  );
}
