import { Provider } from 'urql';
import { start } from '../common/start';
import { createClient } from './client';
import { Inbox } from './Inbox';

start((token) => (
  <Provider value={createClient(token)}>
    <Inbox />
  </Provider>
));
