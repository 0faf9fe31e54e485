import{i}from"./ErrorNote-zeswOoGE.js";import{t}from"./Textarea-CwCg5dlH.js";import{Cr as n,M as d,Mr as e,T as a,Wn as o,_t as s,ct as c,dt as u,l,r}from"./index-Bez6wqpz.js";import{t as f}from"./FormDialog-DmRRRELe.js";var p=e(n(),1),m=o(),h={APPROVE:c(`
    mutation ApproveMany($input: DecideWorkItemsInput!) {
      decided: approveWorkItems(input: $input) { results { id error { message } } }
    }
  `),REJECT:c(`
    mutation RejectMany($input: DecideWorkItemsInput!) {
      decided: rejectWorkItems(input: $input) { results { id error { message } } }
    }
  `)},g=200;function _({decision:n,items:e,onClose:o}){let[c,_]=p.useState(``),[v,y]=p.useState(),b=e.filter(({id:i})=>v?.has(i)??!0);return m.jsxs(f,{title:d.titles[n](b.length),submitLabel:n===`APPROVE`?d.approve:d.reject,danger:n===`REJECT`,onSubmit:async function(){let i=new Map;for(let t=0;t<b.length;t+=g){let d=b.slice(t,t+g).map(({id:i})=>i),{decided:e}=await u(h[n],{input:{ids:d,comment:c}});for(let{id:t,error:n}of e.results)n&&i.set(t,s(n.message))}if(i.size<b.length&&a(d.decided[n](b.length-i.size)),i.size!==0)throw y(i),Error(d.refused(i.size))},onClose:o,children:[m.jsx(`ul`,{className:l.chosen,tabIndex:0,children:b.map(({id:t,instance:n})=>m.jsxs(`li`,{children:[m.jsx(r,{user:n.initiator}),m.jsxs(`div`,{children:[n.title,m.jsx(i,{size:`xs`,c:`var(--danger)`,children:v?.get(t)})]})]},t))}),m.jsx(t,{"data-autofocus":!0,label:d.comment,rows:3,value:c,onChange:({target:i})=>_(i.value)})]})}export{_ as default};