import{t}from"./Textarea--zkoHZCz.js";import{At as e,Ct as p,G as r,Lr as i,M as a,Or as o,R as s,U as c,Yn as l,ft as u,ht as d}from"./index-BOd9ZF3k.js";import{_}from"./FieldValue-is3oixwc.js";import{n}from"./messages-DHAZMU7b.js";import{t as m}from"./SentBack-BBoE9TDg.js";import{t as h}from"./Composer-pZm5vTlE.js";import{t as g}from"./messages-DZjahJie.js";var f=i(o(),1),v=l(),y=u(`
  query EditForm($id: ID!) {
    instance(id: $id) {
      id reference state data dataRevision viewerActions viewerCanEdit
      definition {
        id name description startHidden
        attachments { ...AttachmentFields }
        workflow { id key }
      }
    }
  }
`,[_]),b=u(`
  mutation Submit($input: SubmitInstanceInput!) {
    submitInstance(input: $input) { instance { id } }
  }
`);function x({request:e}){let{id:r,definition:i,dataRevision:a}=e,[o,c]=f.useState(``),l=e.data,u=e.state===`DRAFT`;return e.viewerActions.includes(`SUBMIT`)?v.jsx(h,{name:`${r}.${a}`,definition:i,subject:{workflow:i.workflow.key,id:r},initial:l,editable:e.viewerCanEdit,hidden:i.startHidden,submitLabel:u?g.submit:g.resubmit,saveLabel:u?g.saveDraft:p.save,onSend:async function(t,e){return e?await d(b,{input:{id:r,data:t,comment:o}}):await d(n,{input:{id:r,data:t,dataRevision:a}}),r},above:!u&&v.jsx(m,{id:r}),below:!u&&v.jsx(t,{label:g.comment,autosize:!0,minRows:2,value:o,onChange:({target:t})=>c(t.value)})}):v.jsx(s,{href:`/requests/${r}`,replace:!0})}function S({id:t}){let i=e({query:y,variables:{id:t},requestPolicy:`network-only`}),o={title:i[0].data?.instance?.reference??`…`,href:`/requests/${t}`};return v.jsx(a,{title:p.edit,parent:o,width:`wide`,children:v.jsx(c,{query:i,children:({instance:t})=>t?v.jsx(x,{request:t}):v.jsx(r,{})})})}export{S as default};