import{ct as e,w as t}from"./index-Bez6wqpz.js";var n=e(`
  query WorkflowNames($after: Cursor) {
    workflows(includeRetired: true, first: 200, after: $after) {
      nodes { id key name viewerSupervises }
      pageInfo { hasNextPage endCursor }
    }
  }
`);function r(){let{nodes:e}=t(n,{},e=>e.workflows,{ahead:1/0});return e.map(({key:e,name:t,viewerSupervises:n})=>({value:e,label:t,viewerSupervises:n}))}export{r as t};