import { useState } from 'react';
import { mutate } from '@/api/client';
import { UpdateData } from '../mutations';
import type { Request } from '../request';
import { ActionDialog, Words } from './ActionDialog';
import { useEdit } from './useEdit';

/** A supervisor's change to the data. */
export function EditDialog({ request, onClose }: { request: Request; onClose: () => void }) {
  const [reason, setReason] = useState('');
  const { form, send } = useEdit(request, request.viewerCanEdit);
  const save = () => send((edits) => mutate(UpdateData, { input: { id: request.id, reason, ...edits } }));
  return (
    <ActionDialog action="EDIT" size={760} onSubmit={save} onClose={onClose}>
      {form}
      <Words reason value={reason} onChange={setReason} />
    </ActionDialog>
  );
}
