import { notifications } from '@mantine/notifications';
import { errorMessage } from '@/api/errors';

export function toast(message: string) {
  notifications.show({ message, color: 'var(--success)', role: 'status' });
}

export function toastError(error: unknown) {
  notifications.show({ message: errorMessage(error), color: 'var(--danger)', autoClose: 8000 });
}
