import{At as e,G as d,H as m,Lr as r,M as i,Or as a,U as o,Yn as s,ft as c,ht as p,ut as u}from"./index-BOd9ZF3k.js";import{t}from"./useIdempotencyKey-D7-LQgrC.js";import{_,l}from"./FieldValue-is3oixwc.js";import{n}from"./PeoplePicker-DrD7ko8N.js";import{t as h}from"./Composer-pZm5vTlE.js";import{t as g}from"./messages-DZjahJie.js";var f={name:`lock`,size:24,node:[[`rect`,{width:`18`,height:`11`,x:`3`,y:`11`,rx:`2`,ry:`2`,key:`1w4ew1`}],[`path`,{d:`M7 11V7a5 5 0 0 1 10 0v4`,key:`fwvmzm`}]]};f.node;var v=u(f),y=r(a(),1),b=s(),x=c(`
  query StartForm($key: String!) {
    workflow(key: $key) {
      id key name viewerCanStart viewerCanStartForOthers
      current { id version name description startEditable startHidden attachments { ...AttachmentFields } }
    }
  }
`,[_]),S=c(`
  mutation Start($input: StartInstanceInput!) {
    startInstance(input: $input) { instance { id } }
  }
`);function C({workflow:e}){let{key:d,current:r,viewerCanStart:i,viewerCanStartForOthers:a}=e,[o,s]=y.useState(null),[c]=t();return!i&&!a?b.jsx(m,{icon:v,title:g.cannotStart,hint:g.cannotStartHint}):b.jsx(h,{name:d,definition:r,subject:{workflow:d,onBehalfOf:o},initial:l(r.attachments),editable:r.startEditable,hidden:r.startHidden,submitLabel:g.submit,saveLabel:g.saveDraft,onSend:async function(e,m){let i={workflow:d,version:r.version,data:e,onBehalfOf:o,draft:!m,idempotencyKey:c};return(await p(S,{input:i})).startInstance.instance.id},above:a&&b.jsx(n,{label:g.onBehalfOf,placeholder:i?g.myself:void 0,required:!i,value:o,onChange:s})})}function w({workflowKey:m}){let r=e({query:x,variables:{key:m}});return b.jsx(i,{title:r[0].data?.workflow?.name??m,parent:{title:g.newRequest,href:`/new`},width:`wide`,children:b.jsx(o,{query:r,children:({workflow:e})=>e?b.jsx(C,{workflow:e}):b.jsx(d,{})})})}export{w as default};