import{i}from"./ErrorNote-BXOo3-Sv.js";import{t}from"./Textarea--zkoHZCz.js";import{I as n,Lr as s,Or as e,St as a,Yn as o,d,ft as c,ht as l,k as u,r}from"./index-BOd9ZF3k.js";import{t as f}from"./FormDialog-DW3dIzR5.js";var p=s(e(),1),m=o(),h={APPROVE:c(`
    mutation ApproveMany($input: DecideWorkItemsInput!) {
      decided: approveWorkItems(input: $input) { results { workItemId refusal { message } } }
    }
  `),REJECT:c(`
    mutation RejectMany($input: DecideWorkItemsInput!) {
      decided: rejectWorkItems(input: $input) { results { workItemId refusal { message } } }
    }
  `)},g=200;function _({decision:s,items:e,onClose:o}){let[c,_]=p.useState(``),[v,y]=p.useState(),b=e.filter(({id:i})=>v?.has(i)??!0);return m.jsxs(f,{title:n.titles[s](b.length),submitLabel:s===`APPROVE`?n.approve:n.reject,danger:s===`REJECT`,onSubmit:async function(){let i=new Map;for(let t=0;t<b.length;t+=g){let n=b.slice(t,t+g).map(({id:i})=>i),{decided:e}=await l(h[s],{input:{ids:n,comment:c}});for(let{workItemId:t,refusal:n}of e.results)n&&i.set(t,a(n.message))}if(i.size<b.length&&u(n.decided[s](b.length-i.size)),i.size!==0)throw y(i),Error(n.refused(i.size))},onClose:o,children:[m.jsx(`ul`,{className:d.chosen,tabIndex:0,children:b.map(({id:t,instance:n})=>m.jsxs(`li`,{children:[m.jsx(r,{user:n.initiator}),m.jsxs(`div`,{children:[n.title,m.jsx(i,{size:`xs`,c:`var(--danger)`,children:v?.get(t)})]})]},t))}),m.jsx(t,{"data-autofocus":!0,label:n.comment,rows:3,value:c,onChange:({target:i})=>_(i.value)})]})}export{_ as default};