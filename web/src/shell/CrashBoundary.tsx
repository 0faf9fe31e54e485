import { Component, type ReactNode } from 'react';
import { Failure } from '@/ui/States';

interface Props {
  /** A change of this value gives the children another try. */
  resetKey: string;
  children: ReactNode;
}

/** Keeps the navigation alive when a page throws, or when an upgrade has replaced its script. */
export class CrashBoundary extends Component<Props, { error?: unknown }> {
  state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown) {
    return { error };
  }

  componentDidUpdate(previous: Props) {
    if (this.state.error && previous.resetKey !== this.props.resetKey) this.setState({ error: undefined });
  }

  render() {
    const { error } = this.state;
    return error ? <Failure error={error} onRetry={() => location.reload()} /> : this.props.children;
  }
}
