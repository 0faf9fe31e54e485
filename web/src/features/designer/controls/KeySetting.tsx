import type { Edit } from '../model/edit';
import { isKey } from '../model/names';
import { t } from './messages';
import { type SettingProps, TextSetting } from './Settings';

interface KeySettingProps extends SettingProps {
  isFree: (key: string) => boolean;
  edits: (key: string) => Edit[];
}

/** A name that other parts refer to. Those follow at each keystroke, so it is never let be wrong or taken. */
export function KeySetting({ isFree, ...props }: KeySettingProps) {
  return (
    <TextSetting code refuse={(key) => (isKey(key) ? (isFree(key) ? undefined : t.taken) : t.keyRule)} {...props} />
  );
}
