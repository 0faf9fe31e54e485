import { KeySetting } from '../controls/KeySetting';
import { TagsSetting, TextSetting } from '../controls/Settings';
import { useDesign } from '../design';
import { changeKey, labelPart, takenKeys } from '../model/fields';
import { uniqueKey } from '../model/names';
import type { Place } from '../model/place';
import { t } from './messages';

const commonTypes = [
  'application/pdf',
  'image/*',
  'text/csv',
  'application/vnd.openxmlformats-officedocument.wordprocessingml.document',
  'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
];

export function LabelSetting({ part }: { part: Place }) {
  const { root, published } = useDesign();
  return (
    <TextSetting
      place={part.at('label')}
      label={t.label}
      placeholder={part.at('key').text}
      edits={(label) => labelPart(root, part, label, published)}
    />
  );
}

export function PartKeySetting({ part }: { part: Place }) {
  const { root } = useDesign();
  const others = takenKeys(part.parent ?? root).filter((key) => key !== part.at('key').text);
  return (
    <KeySetting
      place={part.at('key')}
      label={t.key}
      description={t.keyHelp}
      isFree={(key) => uniqueKey(key, others) === key}
      edits={(key) => changeKey(root, part, key)}
    />
  );
}

export function FileSettings({ part }: { part: Place }) {
  return (
    <>
      <TagsSetting place={part.at('accept')} label={t.accept} placeholder={t.anyFile} data={commonTypes} />
      <TextSetting place={part.at('maxSize')} label={t.maxSize} placeholder={t.noLimit} description={t.maxSizeHelp} />
    </>
  );
}
