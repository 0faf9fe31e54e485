import{t}from"./Textarea-paEPa9w_.js";import{Bn as e,C,Gn as r,N as m,O as a,Q as o,U as s,W as c,j as l,ln as u,q as d,rt as f}from"./index-nq1jJ4XU.js";import{w as p}from"./PlannedRoute-BjlPQNCz.js";import{i,t as h}from"./SentBack-BUB1fXpc.js";import{t as g}from"./Composer-Bps3PubE.js";import{t as _}from"./messages-DGDOUJ9-.js";var v=r(e(),1),y=u(),b=c(`
  query EditForm($id: ID!) {
    instance(id: $id) {
      id reference state data dataRevision viewerActions viewerCanEdit
      initiator { id username }
      definition {
        id name description startHidden
        attachments { ...AttachmentFields }
        workflow { id key current { id } }
      }
    }
  }
`,[p]),x=c(`
  mutation Submit($input: SubmitInstanceInput!) {
    submitInstance(input: $input) { instance { id } }
  }
`);function S({request:e}){let{id:C,definition:r,initiator:m,dataRevision:c}=e,l=s(),[u,f]=v.useState(``),p=e.data,b=e.state===`DRAFT`;return e.viewerActions.includes(`SUBMIT`)?y.jsx(g,{name:`${C}.${c}`,definition:r,workflow:r.workflow.current.id===r.id?r.workflow.key:void 0,onBehalfOf:m.id===l.id?null:m.username,initial:p,editable:e.viewerCanEdit,hidden:r.startHidden,submitLabel:b?_.submit:_.resubmit,saveLabel:b?_.saveDraft:o.save,onSend:async function(t,e){return e?await d(x,{input:{id:C,data:t,comment:u}}):await d(i,{input:{id:C,data:t,dataRevision:c}}),C},above:!b&&y.jsx(h,{id:C}),below:!b&&y.jsx(t,{label:_.comment,autosize:!0,minRows:2,value:u,onChange:({target:t})=>f(t.value)})}):y.jsx(a,{href:`/requests/${C}`,replace:!0})}function n({id:t}){let e=f({query:b,variables:{id:t},requestPolicy:`network-only`}),r={title:e[0].data?.instance?.reference??`…`,href:`/requests/${t}`};return y.jsx(C,{title:o.edit,parent:r,width:`wide`,children:y.jsx(l,{query:e,children:({instance:t})=>t?y.jsx(S,{request:t}):y.jsx(m,{})})})}export{n as default};