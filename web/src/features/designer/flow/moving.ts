import { createContext } from 'react';
import type { Path } from '../model/place';

/** The step that is looking for a new place, by being dragged or through its Move button. */
export const Moving = createContext<{ moving: Path | undefined; setMoving: (path: Path | undefined) => void }>({
  moving: undefined,
  setMoving: () => {},
});
