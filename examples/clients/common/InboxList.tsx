import { Form } from './Form';
import type { Item } from './inbox';

interface Props {
  items: Item[] | undefined;
  error: Error | undefined;
  approve: (item: Item, file: File | undefined) => Promise<void>;
}

export function InboxList({ items, error, approve }: Props) {
  return (
    <>
      <h1>Inbox</h1>
      {error && <p role="alert">{error.message}</p>}
      {items?.length === 0 && <p>Nothing is waiting for you.</p>}
      <ul>
        {items?.map((item) => (
          <li key={item.id}>
            <h2>
              {item.instance.reference}: {item.instance.title}
            </h2>
            {item.viewerActions.includes('APPROVE') && (
              <Form button="Approve" submit={(fields) => approve(item, chosenFile(fields))}>
                <label>
                  Attachment <input name="file" type="file" />
                </label>
              </Form>
            )}
          </li>
        ))}
      </ul>
    </>
  );
}

/** A file input that was left empty submits a file without a name. */
function chosenFile(fields: FormData) {
  const file = fields.get('file');
  return file instanceof File && file.name ? file : undefined;
}
