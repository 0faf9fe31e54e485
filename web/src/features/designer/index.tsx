import { Route, Switch } from 'wouter';
import { EditorPage } from './editor/EditorPage';
import { WorkflowsPage } from './workflows/WorkflowsPage';

export default function Designer() {
  return (
    <Switch>
      <Route path="/designer/:key/:tab?">
        {({ key, tab }) => <EditorPage key={key} workflowKey={key} tab={tab} />}
      </Route>
      <Route component={WorkflowsPage} />
    </Switch>
  );
}
