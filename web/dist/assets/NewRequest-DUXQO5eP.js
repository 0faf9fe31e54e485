import{Cr as e,Mr as d,O as m,R as r,Tt as i,V as a,Wn as o,ct as s,dt as f,ot as l,z as u}from"./index-Bez6wqpz.js";import{t}from"./useIdempotencyKey-Dm2bBCf4.js";import{c,g}from"./FieldValue-B-fJ7Doo.js";import{n}from"./PeoplePicker-9NNF3TRp.js";import{t as h}from"./Composer-wvpmW8og.js";import{t as p}from"./messages-DQEpBdEL.js";var _={name:`lock`,size:24,node:[[`rect`,{width:`18`,height:`11`,x:`3`,y:`11`,rx:`2`,ry:`2`,key:`1w4ew1`}],[`path`,{d:`M7 11V7a5 5 0 0 1 10 0v4`,key:`fwvmzm`}]]};_.node;var v=l(_),y=d(e(),1),b=o(),x=s(`
  query StartForm($key: String!) {
    workflow(key: $key) {
      id key name viewerCanStart viewerCanStartForOthers
      current { id version name description startEditable startHidden attachments { ...AttachmentFields } }
    }
  }
`,[g]),S=s(`
  mutation Start($input: StartInstanceInput!) {
    startInstance(input: $input) { instance { id } }
  }
`);function C({workflow:e}){let{key:d,current:m,viewerCanStart:i,viewerCanStartForOthers:a}=e,[o,s]=y.useState(null),[l]=t();return!i&&!a?b.jsx(r,{icon:v,title:p.cannotStart,hint:p.cannotStartHint}):b.jsx(h,{name:d,definition:m,subject:{workflow:d,onBehalfOf:o},initial:c(m.attachments),editable:m.startEditable,hidden:m.startHidden,submitLabel:p.submit,saveLabel:p.saveDraft,onSend:async function(e,r){let i={workflow:d,version:m.version,data:e,onBehalfOf:o,draft:!r,idempotencyKey:l};return(await f(S,{input:i})).startInstance.instance.id},above:a&&b.jsx(n,{label:p.onBehalfOf,placeholder:i?p.myself:void 0,required:!i,value:o,onChange:s})})}function w({workflowKey:e}){let d=i({query:x,variables:{key:e}});return b.jsx(m,{title:d[0].data?.workflow?.name??e,parent:{title:p.newRequest,href:`/new`},width:`wide`,children:b.jsx(u,{query:d,children:({workflow:e})=>e?b.jsx(C,{workflow:e}):b.jsx(a,{})})})}export{w as default};