import{A as e,Bn as d,C,Gn as r,H as i,N as a,W as o,j as s,ln as c,q as l,rt as u}from"./index-nq1jJ4XU.js";import{t}from"./useIdempotencyKey-CfN-gHP8.js";import{v,w}from"./PlannedRoute-BjlPQNCz.js";import{n}from"./PeoplePicker-Bbfezkhb.js";import{t as h}from"./Composer-Bps3PubE.js";import{t as g}from"./messages-DGDOUJ9-.js";var _={name:`lock`,size:24,node:[[`rect`,{width:`18`,height:`11`,x:`3`,y:`11`,rx:`2`,ry:`2`,key:`1w4ew1`}],[`path`,{d:`M7 11V7a5 5 0 0 1 10 0v4`,key:`fwvmzm`}]]};_.node;var f=i(_),y=r(d(),1),b=c(),x=o(`
  query StartForm($key: String!) {
    workflow(key: $key) {
      id key name viewerCanStart viewerCanStartForOthers
      current { id version name description startEditable startHidden attachments { ...AttachmentFields } }
    }
  }
`,[w]),S=o(`
  mutation Start($input: StartInstanceInput!) {
    startInstance(input: $input) { instance { id } }
  }
`);function m({workflow:d}){let{key:C,current:r,viewerCanStart:i,viewerCanStartForOthers:a}=d,[o,s]=y.useState(null),[c]=t();return!i&&!a?b.jsx(e,{icon:f,title:g.cannotStart,hint:g.cannotStartHint}):b.jsx(h,{name:C,definition:r,workflow:C,onBehalfOf:o,initial:v(r.attachments),editable:r.startEditable,hidden:r.startHidden,submitLabel:g.submit,saveLabel:g.saveDraft,onSend:async function(e,d){let i={workflow:C,version:r.version,data:e,onBehalfOf:o,draft:!d,idempotencyKey:c};return(await l(S,{input:i})).startInstance.instance.id},above:a&&b.jsx(n,{label:g.onBehalfOf,placeholder:i?g.myself:void 0,required:!i,value:o,onChange:s})})}function p({workflowKey:e}){let d=u({query:x,variables:{key:e}});return b.jsx(C,{title:d[0].data?.workflow?.name??e,parent:{title:g.newRequest,href:`/new`},width:`wide`,children:b.jsx(s,{query:d,children:({workflow:e})=>e?b.jsx(m,{workflow:e}):b.jsx(a,{})})})}export{p as default};