import{i}from"./ErrorNote-B2kn0Ei5.js";import{t}from"./Textarea-paEPa9w_.js";import{Bn as l,E as r,Gn as e,W as a,Z as u,b,ln as c,n,o,q as d}from"./index-nq1jJ4XU.js";import{t as f}from"./FormDialog-ZehycFid.js";var p=e(l(),1),m=c(),h={APPROVE:a(`
    mutation ApproveMany($input: DecideWorkItemsInput!) {
      decided: approveWorkItems(input: $input) { results { id error { message } } }
    }
  `),REJECT:a(`
    mutation RejectMany($input: DecideWorkItemsInput!) {
      decided: rejectWorkItems(input: $input) { results { id error { message } } }
    }
  `)},g=200;function _({decision:l,items:e,onClose:a}){let[c,_]=p.useState(``),[v,y]=p.useState(),s=e.filter(({id:i})=>v?.has(i)??!0);return m.jsxs(f,{title:r.titles[l](s.length),submitLabel:l===`APPROVE`?r.approve:r.reject,danger:l===`REJECT`,onSubmit:async function(){let i=new Map;for(let t=0;t<s.length;t+=g){let r=s.slice(t,t+g).map(({id:i})=>i),{decided:e}=await d(h[l],{input:{ids:r,comment:c}});for(let{id:t,error:l}of e.results)l&&i.set(t,u(l.message))}if(i.size<s.length&&b(r.decided[l](s.length-i.size)),i.size!==0)throw y(i),Error(r.refused(i.size))},onClose:a,children:[m.jsx(`ul`,{className:o.chosen,tabIndex:0,children:s.map(({id:t,instance:l})=>m.jsxs(`li`,{children:[m.jsx(n,{user:l.initiator}),m.jsxs(`div`,{children:[l.title,m.jsx(i,{size:`xs`,c:`var(--danger)`,children:v?.get(t)})]})]},t))}),m.jsx(t,{"data-autofocus":!0,label:r.comment,rows:3,value:c,onChange:({target:i})=>_(i.value)})]})}export{_ as default};