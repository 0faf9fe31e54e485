import{t}from"./Textarea-CwCg5dlH.js";import{Cr as e,Mr as p,O as r,P as i,Tt as a,V as o,Wn as s,ct as c,dt as l,vt as u,z as d}from"./index-Bez6wqpz.js";import{g}from"./FieldValue-B-fJ7Doo.js";import{n}from"./messages-Dv1P4T61.js";import{t as m}from"./SentBack-DLZ-46I8.js";import{t as h}from"./Composer-wvpmW8og.js";import{t as f}from"./messages-DQEpBdEL.js";var _=p(e(),1),v=s(),y=c(`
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
`,[g]),b=c(`
  mutation Submit($input: SubmitInstanceInput!) {
    submitInstance(input: $input) { instance { id } }
  }
`);function x({request:e}){let{id:p,definition:r,dataRevision:a}=e,[o,s]=_.useState(``),c=e.data,d=e.state===`DRAFT`;return e.viewerActions.includes(`SUBMIT`)?v.jsx(h,{name:`${p}.${a}`,definition:r,subject:{workflow:r.workflow.key,id:p},initial:c,editable:e.viewerCanEdit,hidden:r.startHidden,submitLabel:d?f.submit:f.resubmit,saveLabel:d?f.saveDraft:u.save,onSend:async function(t,e){return e?await l(b,{input:{id:p,data:t,comment:o}}):await l(n,{input:{id:p,data:t,dataRevision:a}}),p},above:!d&&v.jsx(m,{id:p}),below:!d&&v.jsx(t,{label:f.comment,autosize:!0,minRows:2,value:o,onChange:({target:t})=>s(t.value)})}):v.jsx(i,{href:`/requests/${p}`,replace:!0})}function S({id:t}){let e=a({query:y,variables:{id:t},requestPolicy:`network-only`}),p={title:e[0].data?.instance?.reference??`…`,href:`/requests/${t}`};return v.jsx(r,{title:u.edit,parent:p,width:`wide`,children:v.jsx(d,{query:e,children:({instance:t})=>t?v.jsx(x,{request:t}):v.jsx(o,{})})})}export{S as default};